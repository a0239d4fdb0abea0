//! What the audits of providers have in common.

use std::{collections::BTreeSet, fmt::Debug};

/// Makes an audit a module that looks at a contract before each step of the clock. It is stateful
/// only to hear of a load or a reset, after which ids and revisions start anew.
macro_rules! audit_module {
    ($audit:ident, $id:literal, $contract:ident $(, $listener:expr)?) => {
        /// An audit has no rules, no setup and nothing to save.
        #[derive(Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct Nothing {}

        impl $crate::Rules for Nothing {
            const MODULE: &'static str = $id;
        }

        impl $crate::Setup for Nothing {
            const MODULE: &'static str = $id;
        }

        impl $crate::Module for $audit {
            const ID: &'static str = $id;

            fn declare(module: &mut $crate::Declaration<'_, Self>) {
                module.stateful().requires::<dyn $contract>();
                $(module.on($listener);)?
                module.on(|audit, step: &$crate::events::WorldAdvancing, fx| {
                    if let Err(fault) = audit.check(fx.require(), step.to, fx) {
                        panic!(
                            "{} breaks a promise at {}: {fault}",
                            stringify!($contract),
                            fx.now()
                        );
                    }
                });
            }
        }

        impl $crate::Stateful for $audit {
            type Rules = Nothing;
            type Setup = Nothing;

            fn set_rules(&mut self, _: Nothing) {}

            fn set_up(&mut self, _: Nothing, _: &$crate::Context<'_>, _: &$crate::Checker) {}

            fn save(&self) -> impl serde::Serialize {
                Nothing {}
            }

            fn restore(
                &mut self,
                _: $crate::Section<'_>,
                _: &$crate::Context<'_>,
                _: &$crate::Checker,
            ) {
            }

            fn fit(&mut self, _: &mut $crate::Effects<'_>) {
                *self = Self::default();
            }
        }
    };
}

/// Returns the formatted fault unless the promise holds.
macro_rules! promise {
    ($holds:expr, $($fault:tt)*) => {
        if !$holds {
            return Err(format!($($fault)*));
        }
    };
}

pub(super) use audit_module;
pub(super) use promise;

/// Compares two lists, and names the first item that differs.
pub(super) fn same<T: PartialEq + Debug>(
    promise: &str,
    expected: impl IntoIterator<Item = T>,
    found: impl IntoIterator<Item = T>,
) -> Result<(), String> {
    let (mut expected, mut found) = (expected.into_iter(), found.into_iter());
    loop {
        match (expected.next(), found.next()) {
            (None, None) => return Ok(()),
            (a, b) => promise!(a == b, "{promise}\n  expected: {a:?}\n  found:    {b:?}"),
        }
    }
}

/// Remembers which ids have come and gone.
#[derive(Default)]
pub(super) struct Ids {
    present: BTreeSet<String>,
    ever: BTreeSet<String>,
}

impl Ids {
    /// Takes the ids that stand now.
    pub fn note<'a>(
        &mut self,
        what: &str,
        ids: impl Iterator<Item = &'a str>,
    ) -> Result<(), String> {
        let before = std::mem::take(&mut self.present);
        for id in ids {
            promise!(self.present.insert(id.into()), "the {what} {id:?} stands twice");
            let is_new = self.ever.insert(id.into());
            promise!(is_new || before.contains(id), "the id of the {what} {id:?} is used again");
        }
        Ok(())
    }
}
