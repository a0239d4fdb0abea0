//! Choosing a game's modules, and tying them together.

use warfog_core::{
    Bot, BotRegistration, BuildError, Checker, Game, GameBuilder, Module, ParsedSave, Registration,
    Save, Scenario,
    contracts::{Contract, Intelligence, WorldMap},
    events::{WatchEnded, WorldAdvancing},
};

static STANDARD: &[Registration] = &[
    Registration::of::<warfog_binoculars::BinocularsModule>(),
    Registration::of::<warfog_city_culture::CityCultureModule>(),
    Registration::of::<warfog_diplomacy::DiplomacyModule>(),
    Registration::of::<warfog_intelligence::IntelligenceModule>(),
    Registration::of::<warfog_world::WorldModule>(),
];

/// It takes World's place, so a game has it only if its scenario or its save names it.
static HOST_MAP: Registration = Registration::of::<warfog_host::HostMapModule>();

/// The modules from which a game is built: those that its scenario names out of the installed ones,
/// and all that are added by value. A scenario that names none gets every installed module except
/// `host-map`.
///
/// ```
/// # use warfog::{contracts::*, *};
/// # let mut my_map = Box::new(MockWorldMap::new());
/// # my_map.expect_half_width().return_const(8);
/// # my_map.expect_half_height().return_const(8);
/// # my_map.expect_revision().return_const(None);
/// # my_map.expect_sites_of().return_const(vec![]);
/// # my_map.expect_armies_at().return_const(());
/// // Intelligence over a host's own map, in World's place.
/// let scenario = Scenario::new([Player::new("red")]).modules(["intelligence"]);
/// let game = GameModules::new().provider::<dyn WorldMap>(my_map).start(&scenario)?;
/// # Ok::<(), BuildError>(())
/// ```
#[must_use]
pub struct GameModules {
    installed: Vec<&'static Registration>,
    missing: Option<&'static str>,
    builder: GameBuilder,
}

impl GameModules {
    /// Every module and bot that has registered itself in this program, a third party's too.
    pub fn new() -> Self {
        let mut installed = Registration::all();
        let mut standard = STANDARD.iter().map(Registration::id);
        let missing = standard.find(|id| installed.iter().all(|module| module.id() != *id));
        if installed.iter().all(|module| module.id() != HOST_MAP.id()) {
            installed.push(&HOST_MAP);
        }
        let builder = BotRegistration::add_all_to(Self::standard().builder);
        Self { installed, missing, builder }
    }

    /// Warfog's own modules and bots, and no others. It does not read the registry, which static libraries
    /// and wasm may leave empty.
    pub fn standard() -> Self {
        // World and Intelligence do not know each other. These two calls are all that ties them.
        let builder = warfog_bots::add_standard_bots(Game::builder())
            .wire::<WorldAdvancing, dyn Intelligence>(|it, step, fx| {
                it.observe_until(fx.require(), step, fx)
            })
            .wire::<WatchEnded, dyn Intelligence>(|it, watch, fx| it.complete_recon(watch, fx));
        Self { installed: STANDARD.iter().chain([&HOST_MAP]).collect(), missing: None, builder }
    }

    /// Adds a module by value, in place of an installed one of the same id.
    pub fn module<M: Module>(self, module: M) -> Self {
        Self { builder: self.builder.module(module), ..self }
    }

    /// Adds a bot that a seat can name, in place of an installed one of that name.
    pub fn bot(self, name: impl Into<String>, bot: impl Bot) -> Self {
        Self { builder: self.builder.bot(name, bot), ..self }
    }

    /// Adds a host's provider of one contract.
    pub fn provider<C: Contract + ?Sized>(self, provider: Box<C>) -> Self {
        Self { builder: self.builder.provider(provider), ..self }
    }

    /// Starts a new game. The scenario's script is not played.
    ///
    /// # Errors
    /// If the modules do not fit together, or the scenario has faults.
    pub fn start(self, scenario: &Scenario) -> Result<Game, BuildError> {
        let (check, by_value) = (Checker::default().at("modules"), self.builder.module_ids());
        let known =
            || self.installed.iter().map(|module| module.id()).chain(by_value.iter().copied());
        let named = scenario.modules.as_deref();
        for (index, id) in named.into_iter().flatten().enumerate() {
            if known().all(|known| known != id) {
                check.at(index).unknown("module", id, known());
            }
        }
        let is_wanted = |id: &str| {
            named.map_or(id != HOST_MAP.id(), |named| named.iter().any(|name| name == id))
        };
        let host_map = HOST_MAP.id();
        if scenario.has_section(host_map) && !is_wanted(host_map) && !by_value.contains(&host_map) {
            let cause = format!("the module {host_map:?} is not among this game's \"modules\"");
            check.top().at(host_map).error(cause);
        }
        let builder = self.select(is_wanted)?;
        check.finish()?;
        builder.start(scenario)
    }

    /// Resumes a saved game with the modules that have a section in it. To add one, start a game
    /// that has it and [`load`](Game::load) the save into that.
    ///
    /// # Errors
    /// If the modules do not fit together, or the save is refused.
    pub fn load(self, save: &str) -> Result<Game, BuildError> {
        let saved = Save::from_json(save)?.module_ids();
        self.select_saved(&saved)?.load(save)
    }

    /// [`load`](Self::load) for a save that has been read from a stream.
    ///
    /// # Errors
    /// If the modules do not fit together, or the save is refused.
    pub fn load_parsed(self, save: ParsedSave) -> Result<Game, BuildError> {
        self.select_saved(&save.module_ids())?.load_parsed(save)
    }

    fn select_saved(self, saved: &[String]) -> Result<GameBuilder, BuildError> {
        let is_saved = |id: &str| saved.iter().any(|section| section == id);
        let host_map = self.installed.iter().copied().find(|module| module.id() == HOST_MAP.id());
        let builder = self.select(|id| is_saved(id) && id != HOST_MAP.id())?;
        // A game that has moved to another map still keeps the section of `host-map`.
        match host_map.filter(|it| is_saved(it.id()) && !builder.provides::<dyn WorldMap>()) {
            Some(host_map) => Ok(host_map.add_to(builder)),
            None => Ok(builder),
        }
    }

    fn select(self, wanted: impl Fn(&str) -> bool) -> Result<GameBuilder, BuildError> {
        if let Some(id) = self.missing {
            return Err(BuildError::Modules(format!(
                "the standard module {id:?} has not registered itself, as happens in a static \
                 library or wasm; use GameModules::standard()"
            )));
        }
        let by_value = self.builder.module_ids();
        let chosen =
            self.installed.into_iter().filter(|m| wanted(m.id()) && !by_value.contains(&m.id()));
        Ok(chosen.fold(self.builder, |builder, module| module.add_to(builder)))
    }
}

impl Default for GameModules {
    fn default() -> Self {
        Self::new()
    }
}
