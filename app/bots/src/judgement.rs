//! All that the levels differ in.

/// Odds are the attacker's strength as a percentage of the defender's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judgement {
    /// How often it looks for danger in a turn, or in a game hour if that is shorter.
    pub thoughts: u64,
    /// It plans its marches at every so many thoughts.
    pub thoughts_per_plan: u64,
    /// Scouts that it has on their way at once. With none, it attacks on a guess.
    pub scouts: usize,
    /// Attacks that it has under way at once.
    pub attacks: usize,
    /// The worst odds at which it attacks.
    pub least_odds: u64,
    /// The odds past which it sends no more soldiers.
    pub ample_odds: u64,
    /// It trusts a look at a player's site for as long as a march of this many cells takes.
    pub trusted_cells: u64,
    /// The guard of a town at the front, as a percentage of its average base's strength.
    pub guard_percent: u64,
    /// Whether it allows for walls that it has not seen, and for soldiers trained since its look.
    pub is_cautious: bool,
    /// Whether it follows its marches: it plans again as soon as one arrives, recalls an attack that
    /// has become hopeless, and guards a town against the strongest enemy nearby.
    pub is_alert: bool,
    /// Whether it spends its treasury to finish buildings.
    pub hurries: bool,
}

impl Judgement {
    pub const EASY: Self = Self {
        thoughts: 1,
        thoughts_per_plan: 2,
        scouts: 1,
        attacks: 1,
        least_odds: 120,
        ample_odds: 200,
        trusted_cells: 200,
        guard_percent: 40,
        is_cautious: false,
        is_alert: false,
        hurries: false,
    };

    pub const NORMAL: Self = Self {
        thoughts: 3,
        thoughts_per_plan: 3,
        scouts: 2,
        attacks: 2,
        least_odds: 240,
        ample_odds: 400,
        trusted_cells: 50,
        guard_percent: 30,
        is_cautious: true,
        is_alert: false,
        hurries: false,
    };

    pub const HARD: Self = Self {
        thoughts: 10,
        thoughts_per_plan: 3,
        scouts: 6,
        attacks: 8,
        least_odds: 160,
        ample_odds: 400,
        trusted_cells: 30,
        guard_percent: 30,
        is_cautious: true,
        is_alert: true,
        hurries: true,
    };
}
