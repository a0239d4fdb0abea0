//! Makes a [`Stateful`] module a [`Lifecycle`].

use std::{any::Any, marker::PhantomData, sync::OnceLock};

use serde_json::{Value, value::RawValue};

use super::{
    context::AnyModule,
    lifecycle::{Checked, Lifecycle},
    providers::{downcast, downcast_mut},
    rules,
};
use crate::{
    Checker, Context, Effects, Migration, Preset, Rules, Section, Stateful,
    json::{self, Describe, Schema, describe},
};

pub(crate) struct LifecycleOf<M> {
    rules: OnceLock<Schema>,
    module: PhantomData<fn(M)>,
}

impl<M> LifecycleOf<M> {
    pub(crate) fn new() -> Self {
        Self { rules: OnceLock::new(), module: PhantomData }
    }
}

impl<M: Stateful> Lifecycle for LifecycleOf<M> {
    fn empty(&self) -> AnyModule {
        Box::new(M::default())
    }

    fn preset_rules(&self, preset: Preset) -> Value {
        json::tree(&M::Rules::preset(preset))
    }

    fn add_default_rules(&self, rules: &mut Value) {
        self.rules.get_or_init(Schema::of::<M::Rules>).add_defaults(rules);
    }

    fn read_rules(&self, base: Value, patch: Option<Value>, check: &Checker) -> Option<Checked> {
        let schema = self.rules.get_or_init(Schema::of::<M::Rules>);
        let rules: M::Rules = rules::merged(schema, base, patch, check)?;
        Some(Checked { text: json::raw(&rules), typed: Box::new(rules) })
    }

    fn check_rules(&self, module: &dyn Any, rules: &Checked, ctx: &Context<'_>, check: &Checker) {
        downcast::<M>(module).check_rules(downcast(rules.typed.as_ref()), ctx, check);
    }

    fn set_rules(&self, module: &mut dyn Any, rules: Checked) -> Box<RawValue> {
        downcast_mut::<M>(module)
            .set_rules(*rules.typed.downcast().expect("read by this lifecycle"));
        rules.text
    }

    fn set_up(
        &self,
        module: &mut dyn Any,
        setup: Value,
        ctx: &Context<'_>,
        check: &Checker,
    ) -> bool {
        let setup = match setup {
            Value::Null => Some(M::Setup::default()),
            setup => Schema::of::<M::Setup>().read(setup, check),
        };
        setup.map(|setup| downcast_mut::<M>(module).set_up(setup, ctx, check)).is_some()
    }

    fn save(&self, module: &dyn Any) -> Box<RawValue> {
        json::raw(&downcast::<M>(module).save())
    }

    fn migrations(&self) -> &'static [Migration] {
        M::MIGRATIONS
    }

    fn restore(&self, module: &mut dyn Any, section: &str, ctx: &Context<'_>, check: &Checker) {
        downcast_mut::<M>(module).restore(Section(section), ctx, check);
    }

    fn fit(&self, module: &mut dyn Any, fx: &mut Effects<'_>) {
        downcast_mut::<M>(module).fit(fx);
    }

    fn describe(&self) -> [Describe; 2] {
        [describe::<M::Rules>, describe::<M::Setup>]
    }
}
