//! The inferring player. It reads only what players are sent, and the rules, which are public. All
//! players pool what they see, as allies would.

use std::collections::BTreeMap;

use warfog::{
    ArmyId, Grid, MapPoint, PlayerId,
    contracts::{Contact, Estimate, Landmark},
    intelligence::{EstimateKind, IntelligenceRules},
};

/// How near a site, in milli-cells, the line of a course must pass to point at it.
const ON_THE_LINE: i128 = 30;

pub struct InferringPlayer {
    rules: IntelligenceRules,
    /// By the id of an army or a site, the counts that all its windows allow.
    counts: BTreeMap<String, Estimate>,
    /// By army id, the first observation that had it, and who made that.
    observations: BTreeMap<ArmyId, (PlayerId, String)>,
}

impl InferringPlayer {
    pub fn new(rules: IntelligenceRules) -> Self {
        Self { rules, counts: BTreeMap::new(), observations: BTreeMap::new() }
    }

    /// The counts that an army or a garrison can have, given this window and the earlier ones.
    pub fn narrow(&mut self, id: &str, window: Estimate) -> Estimate {
        let window = self.by_width(window);
        let earlier = self.counts.get(id).and_then(|earlier| intersection(*earlier, window));
        // Windows that share no count mean that it has changed.
        let narrowed = earlier.unwrap_or(window);
        self.counts.insert(id.to_owned(), narrowed);
        narrowed
    }

    /// A proportional window is as wide as a known share of the count.
    fn by_width(&self, window: Estimate) -> Estimate {
        let share = 2 * u64::from(self.rules.approx_percent);
        if self.rules.estimate != EstimateKind::Proportional || share == 0 {
            return window;
        }
        let width = (window.max - window.min) * 100;
        let fitting =
            Estimate { min: width.saturating_sub(50).div_ceil(share), max: (width + 49) / share };
        intersection(window, fitting).unwrap_or(window)
    }

    /// Whether a contact is an army that another observation has shown too.
    pub fn links(&mut self, viewer: &PlayerId, contact: &Contact) -> bool {
        let this = (viewer.clone(), contact.event_id.clone());
        *self.observations.entry(contact.army.clone()).or_insert_with(|| this.clone()) != this
    }
}

/// Whose an army is that goes from `at` toward `to`, if the sites straight behind it have one owner.
pub fn owner_by_heading(
    [at, to]: [MapPoint; 2],
    sites: &[Landmark],
    grid: Grid,
) -> Option<&PlayerId> {
    let ([x, y], length) = (grid.offset(at, to).map(i128::from), i128::from(grid.distance(at, to)));
    let is_behind = |site: &&Landmark| {
        let [site_x, site_y] = grid.offset(at, site.at).map(i128::from);
        x * site_x + y * site_y < 0 && (x * site_y - y * site_x).abs() <= ON_THE_LINE * length
    };
    let mut owners = sites.iter().filter(is_behind).filter_map(|site| site.owner.as_ref());
    owners.next().filter(|first| owners.all(|other| other == *first))
}

fn intersection(a: Estimate, b: Estimate) -> Option<Estimate> {
    Some(Estimate { min: a.min.max(b.min), max: a.max.min(b.max) }).filter(|it| it.min <= it.max)
}

#[cfg(test)]
mod tests {
    use warfog::{Preset, Rules, contracts::SiteKind};

    use super::*;

    fn window(min: u64, max: u64) -> Estimate {
        Estimate { min, max }
    }

    #[test]
    fn it_inverts_a_proportional_window_and_intersects_any() {
        let mut player = InferringPlayer::new(IntelligenceRules::default());
        assert_eq!(player.narrow("a", window(42, 62)), window(49, 51));

        let mut player = InferringPlayer::new(IntelligenceRules::preset(Preset::Competitive));
        let narrowed = [(44, 65), (34, 50), (50, 74), (9, 12)]
            .map(|(min, max)| player.narrow("a", window(min, max)));
        assert_eq!(narrowed, [window(44, 65), window(44, 50), window(50, 50), window(9, 12)]);
    }

    #[test]
    fn it_names_the_owner_of_the_site_behind_an_army_and_not_of_the_one_ahead() {
        let site =
            |owner: &str, at: [i32; 2]| Landmark::new(owner, SiteKind::Tower, at).owner(owner);
        let sites = [
            site("ahead", [9000, 3000]),
            site("behind", [-6000, -2000]),
            site("beside", [-6000, 0]),
        ];
        let owner =
            |to: [i32; 2]| owner_by_heading([[0, 0].into(), to.into()], &sites, Grid::SQUARE);
        assert_eq!([[3000, 1000], [0, 0], [0, 9]].map(owner), [Some(&"behind".into()), None, None]);
    }
}
