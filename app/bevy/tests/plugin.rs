//! The plugin in a headless app.

use bevy_app::prelude::*;
use bevy_asset::{AssetEvent, AssetPlugin, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_image::{Image, ImagePlugin};
use bevy_math::{Rect, Vec3};
use bevy_transform::prelude::*;
use warfog_bevy::*;

fn fog() -> Fog {
    Fog::new(Area::new([-16, -8], [15, 7]), 10.0).unwrap()
}

fn app(fog: Fog) -> App {
    let mut app = App::new();
    let plugins = (TaskPoolPlugin::default(), AssetPlugin::default(), ImagePlugin::default());
    app.add_plugins((plugins, TransformPlugin, FogPlugin)).insert_resource(fog);
    app
}

fn spawn(app: &mut App, bundle: impl Bundle, x: f32, y: f32) -> Entity {
    app.world_mut().spawn((bundle, Transform::from_xyz(x, y, 0.0))).id()
}

fn place(app: &mut App, entity: Entity, x: f32, y: f32) {
    app.world_mut().entity_mut(entity).insert(Transform::from_xyz(x, y, 0.0));
}

fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

/// Plays a frame, and gives what was spotted and what was lost.
fn frame(app: &mut App) -> [Vec<(u32, Entity)>; 2] {
    app.update();
    let spotted = drain::<Spotted>(app).iter().map(|it| (it.viewer, it.entity)).collect();
    [spotted, drain::<Lost>(app).iter().map(|it| (it.viewer, it.entity)).collect()]
}

fn seen_by(app: &App, entity: Entity) -> Option<Vec<u32>> {
    app.world().get::<SeenBy>(entity).map(|it| it.viewers().to_vec())
}

fn image(app: &mut App, viewer: u32) -> Handle<Image> {
    app.world_mut().resource_scope(|world, mut fog: Mut<Fog>| {
        fog.image(viewer, &mut world.resource_mut::<Assets<Image>>())
    })
}

fn alphas(app: &App, handle: &Handle<Image>) -> Vec<u8> {
    let data = app.world().resource::<Assets<Image>>().get(handle).unwrap().data.clone().unwrap();
    data.into_iter().skip(3).step_by(4).collect()
}

#[test]
fn what_comes_and_goes_is_announced_once_and_only_to_others() {
    let mut app = app(fog());
    let scout = spawn(&mut app, Sight::new(7, 30.0), 5.0, 5.0);
    let chest = spawn(&mut app, Spottable, 105.0, 5.0);
    assert_eq!(frame(&mut app), [vec![], vec![]]);
    assert_eq!([scout, chest].map(|it| seen_by(&app, it)), [Some(vec![7]), None]);

    place(&mut app, scout, 75.0, 5.0);
    assert_eq!(frame(&mut app), [vec![(7, chest)], vec![]]);
    assert_eq!(frame(&mut app), [vec![], vec![]]);
    assert_eq!(seen_by(&app, chest), Some(vec![7]));

    place(&mut app, scout, 74.0, 5.0);
    assert_eq!(frame(&mut app), [vec![], vec![(7, chest)]]);
    assert_eq!(seen_by(&app, chest), None);
}

#[test]
fn every_way_of_vanishing_is_a_loss() {
    let ways: [fn(&mut World, Entity, Entity); 6] = [
        |world, _, chest| _ = world.despawn(chest),
        |world, scout, _| _ = world.despawn(scout),
        |world, _, chest| _ = world.entity_mut(chest).take::<Spottable>(),
        |world, _, _| _ = world.remove_resource::<Fog>(),
        |world, scout, _| world.get_mut::<Transform>(scout).unwrap().translation.x = f32::NAN,
        |world, _, chest| world.get_mut::<Transform>(chest).unwrap().translation.x = f32::NAN,
    ];
    for (index, vanish) in ways.into_iter().enumerate() {
        let mut app = app(fog());
        let scout = spawn(&mut app, Sight::new(0, 30.0), 5.0, 5.0);
        let chest = spawn(&mut app, Spottable, 15.0, 5.0);
        assert_eq!(frame(&mut app), [vec![(0, chest)], vec![]]);
        vanish(app.world_mut(), scout, chest);
        assert_eq!(frame(&mut app), [vec![], vec![(0, chest)]], "way {index}");
        assert_eq!(seen_by(&app, chest), None, "way {index}");
    }
}

#[test]
fn the_image_has_north_at_the_top_and_follows_the_fog() {
    let mut app = app(fog());
    let early = image(&mut app, 0);
    let scout = spawn(&mut app, Sight::new(0, 4.0), -155.0, 75.0);
    app.update();
    place(&mut app, scout, 155.0, -75.0);
    app.update();
    let mut expected = vec![255; 32 * 16];
    (expected[0], expected[32 * 16 - 1]) = (127, 0);
    assert_eq!(alphas(&app, &early), expected);
    assert_eq!(app.world().resource::<Fog>().bounds(), Rect::new(-160.0, -80.0, 160.0, 80.0));

    // A save keeps what is explored, and nobody is left to observe.
    let map = FogMap::load(&app.world().resource::<Fog>().map().save()).unwrap();
    let mut loaded = self::app(Fog::from_map(map, 10.0).unwrap());
    let late = image(&mut loaded, 0);
    loaded.update();
    expected[32 * 16 - 1] = 127;
    assert_eq!(alphas(&loaded, &late), expected);
}

#[test]
fn an_image_is_not_uploaded_again_while_nothing_changes() {
    let mut app = app(fog());
    let handle = image(&mut app, 0);
    let scout = spawn(&mut app, Sight::new(0, 30.0), 5.0, 5.0);
    let uploads = |app: &mut App| {
        (0..2).for_each(|_| app.update());
        drain::<AssetEvent<Image>>(app).iter().filter(|it| it.is_modified(&handle)).count()
    };
    uploads(&mut app);
    assert_eq!(uploads(&mut app), 0);
    place(&mut app, scout, 55.0, 5.0);
    assert_eq!(uploads(&mut app), 1);
}

#[test]
fn a_child_on_a_hill_looks_over_a_wall_in_3d() {
    let mut fog = fog().plane(Plane::Xz);
    fog.set_blocks(Area::new([-16, 2], [15, 2]), 1).unwrap();
    let mut app = app(fog);
    let cart = app.world_mut().spawn(Transform::from_xyz(105.0, 999.0, 5.0)).id();
    let scout = app.world_mut().spawn((Sight::new(0, 50.0), ChildOf(cart))).id();
    let behind = |app: &mut App| {
        app.update();
        app.world().resource::<Fog>().visibility(0, Vec3::new(105.0, 0.0, 35.0))
    };
    assert_eq!(behind(&mut app), CellVisibility::Unexplored);
    app.world_mut().entity_mut(scout).insert(Sight::new(0, 50.0).elevation(1));
    assert_eq!(behind(&mut app), CellVisibility::Observed);
}

#[test]
fn sight_crosses_the_seam_of_a_round_world() {
    let map = FogMap::with_grid(Area::new([-16, -8], [15, 7]), CellShape::Square, Wrap::X).unwrap();
    let mut app = app(Fog::from_map(map, 10.0).unwrap());
    spawn(&mut app, Sight::new(0, 20.0), 155.0, 5.0);
    let chest = spawn(&mut app, Spottable, -155.0, 5.0);
    assert_eq!(frame(&mut app), [vec![(0, chest)], vec![]]);
}

#[test]
fn a_cell_size_that_is_no_size_is_refused() {
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let refusal = Fog::new(Area::new([0, 0], [1, 1]), size).err().unwrap();
        assert!(refusal.message.starts_with("cell_size: "), "{size}");
    }
}
