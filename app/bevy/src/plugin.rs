//! The plugin and its two systems.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_transform::{TransformSystems, components::GlobalTransform};

use crate::{
    components::{Lost, SeenBy, Sight, Spottable, Spotted},
    fog::Fog,
};

/// Keeps the [`Fog`] resource, its images and [`SeenBy`] current, and writes [`Spotted`] and [`Lost`].
#[derive(Default)]
pub struct FogPlugin;

/// The plugin's systems, in `PostUpdate` after transforms have been propagated. Order yours after
/// it to act in the same frame, or give it a run condition to update the fog less often.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FogSystems;

impl Plugin for FogPlugin {
    fn build(&self, app: &mut App) {
        let systems = (draw_fog, find_seen).chain().in_set(FogSystems);
        app.add_message::<Spotted>()
            .add_message::<Lost>()
            .configure_sets(PostUpdate, FogSystems.after(TransformSystems::Propagate))
            .add_systems(PostUpdate, systems);
    }
}

fn draw_fog(
    fog: Option<ResMut<Fog>>,
    sights: Query<(&Sight, &GlobalTransform)>,
    images: Option<ResMut<Assets<Image>>>,
) {
    let Some(mut fog) = fog else { return };
    let sights = sights.iter().map(|(sight, transform)| (*sight, transform.translation()));
    fog.update(sights, images.map(ResMut::into_inner));
}

type Target<'a> = (Entity, &'a GlobalTransform, Option<&'a Sight>, Option<&'a SeenBy>);

fn find_seen(
    fog: Option<Res<Fog>>,
    targets: Query<Target, With<Spottable>>,
    no_longer_spottable: Query<Entity, (With<SeenBy>, Without<Spottable>)>,
    // Each viewer with each foreign entity that it saw at the last update, sorted.
    mut before: Local<Vec<(u32, Entity)>>,
    mut spotted: MessageWriter<Spotted>,
    mut lost: MessageWriter<Lost>,
    mut commands: Commands,
) {
    let (mut contacts, mut viewers) = (Vec::with_capacity(before.len()), Vec::new());
    for (entity, transform, sight, seen_by) in &targets {
        viewers.clear();
        if let Some(fog) = &fog {
            let owner = sight.map(|sight| sight.viewer);
            viewers.extend(fog.observers(transform.translation()).filter(|it| Some(*it) != owner));
            contacts.extend(viewers.iter().map(|viewer| (*viewer, entity)));
            viewers.extend(owner);
            viewers.sort_unstable();
        }
        if seen_by.map_or(&[][..], SeenBy::viewers) == viewers {
            continue;
        }
        // Another system may despawn it before these commands are applied.
        match viewers.is_empty() {
            true => commands.entity(entity).try_remove::<SeenBy>(),
            false => commands.entity(entity).try_insert(SeenBy(viewers.clone())),
        };
    }
    for entity in &no_longer_spottable {
        commands.entity(entity).try_remove::<SeenBy>();
    }
    contacts.sort_unstable();
    lost.write_batch(missing(&before, &contacts).map(|(viewer, entity)| Lost { viewer, entity }));
    let new = missing(&contacts, &before);
    spotted.write_batch(new.map(|(viewer, entity)| Spotted { viewer, entity }));
    *before = contacts;
}

/// The items that a sorted list lacks.
fn missing<T: Copy + Ord>(items: &[T], sorted: &[T]) -> impl Iterator<Item = T> {
    items.iter().copied().filter(|item| sorted.binary_search(item).is_err())
}
