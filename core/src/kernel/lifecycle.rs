//! A [`Stateful`](crate::Stateful) module with its type erased, as the kernel holds it.

use std::any::Any;

use serde_json::{Value, value::RawValue};

use super::context::AnyModule;
use crate::{Checker, Context, Effects, Preset, json::Describe};

/// One step in the chain that brings an old save section up to date. It returns the cause if the
/// section is beyond repair.
pub type Migration = fn(&mut Value) -> Result<(), String>;

/// A module's rules, checked.
pub(crate) struct Checked {
    pub typed: Box<dyn Any>,
    /// Written from the typed value, so that the order of the keys is always the same.
    pub text: Box<RawValue>,
}

pub(crate) trait Lifecycle: Send + Sync {
    fn empty(&self) -> AnyModule;
    fn preset_rules(&self, preset: Preset) -> Value;
    /// Adds the settings that are left out while they have their default.
    fn add_default_rules(&self, rules: &mut Value);
    fn read_rules(&self, base: Value, patch: Option<Value>, check: &Checker) -> Option<Checked>;
    fn check_rules(&self, module: &dyn Any, rules: &Checked, ctx: &Context<'_>, check: &Checker);
    /// Returns the rules' text.
    fn set_rules(&self, module: &mut dyn Any, rules: Checked) -> Box<RawValue>;
    /// Returns whether the section could be read at all.
    fn set_up(
        &self,
        module: &mut dyn Any,
        setup: Value,
        ctx: &Context<'_>,
        check: &Checker,
    ) -> bool;
    fn save(&self, module: &dyn Any) -> Box<RawValue>;
    fn migrations(&self) -> &'static [Migration];
    fn restore(&self, module: &mut dyn Any, section: &str, ctx: &Context<'_>, check: &Checker);
    fn fit(&self, module: &mut dyn Any, fx: &mut Effects<'_>);
    /// The rules, and the scenario section.
    fn describe(&self) -> [Describe; 2];
}
