//! Gives the hero and the props their sprites, and animates them.

use bevy::prelude::*;
use bevy_cairn::two_d::prelude::*;

use crate::{
    hero::HEIGHT,
    level::{BELT_SPEED, Prop},
    pictures::*,
};

#[derive(Resource)]
struct Art {
    standing: Handle<Image>,
    running: [Handle<Image>; 2],
    crouching: Handle<Image>,
    plank: Handle<Image>,
    platform: Handle<Image>,
    wooden_crate: Handle<Image>,
    coin: Handle<Image>,
    /// The belt, moved on by each number of pixels until its pattern repeats.
    belt: [Handle<Image>; 8],
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let belt = std::array::from_fn(|shift| {
            let mut picture = image(&[BELT, ROLLERS]);
            let rows =
                (picture.data.iter_mut()).flat_map(|bytes| bytes.chunks_mut(4 * BELT[0].len()));
            rows.take(BELT.len())
                .for_each(|row| row.rotate_right(4 * shift));
            images.add(picture)
        });
        let mut add = |parts: &[Rows]| images.add(image(parts));
        Self {
            standing: add(&[HEAD, TORSO, STANDING]),
            running: [STRIDING, PASSING].map(|legs| add(&[HEAD, TORSO, legs])),
            crouching: add(&[HEAD, CROUCHING]),
            plank: add(&[PLANK]),
            platform: add(&[PLATFORM]),
            wooden_crate: add(&[CRATE]),
            coin: add(&[COIN]),
            belt,
        }
    }
}

/// What is drawn of the hero. Its origin is at the feet, which a crouch leaves where they are.
#[derive(Component)]
struct Figure;

pub fn plugin(app: &mut App) {
    app.init_resource::<Art>()
        .add_observer(dress_hero)
        .add_observer(dress_prop)
        .add_systems(Update, (animate_hero, animate_props));
}

fn dress_hero(hero: On<Add, CharacterController>, art: Res<Art>, mut commands: Commands) {
    commands
        .entity(hero.entity)
        .insert(Visibility::default())
        .with_child((
            Figure,
            Sprite::from(art.standing.clone()),
            bevy::sprite::Anchor::BOTTOM_CENTER,
            Transform::from_xyz(0.0, -0.5 * HEIGHT, 0.0),
        ));
}

fn dress_prop(
    prop: On<Add, Prop>,
    props: Query<&Prop>,
    art: Res<Art>,
    mut commands: Commands,
) -> Result {
    let picture = match props.get(prop.entity)? {
        Prop::Plank => &art.plank,
        Prop::Belt => &art.belt[0],
        Prop::Platform => &art.platform,
        Prop::Crate => &art.wooden_crate,
        Prop::Coin => &art.coin,
    };
    commands
        .entity(prop.entity)
        .insert(Sprite::from(picture.clone()));
    Ok(())
}

fn animate_hero(
    hero: Single<(&CharacterInput, &CharacterState)>,
    mut sprite: Single<&mut Sprite, With<Figure>>,
    (art, time): (Res<Art>, Res<Time<Physics>>),
) {
    let (input, state) = *hero;
    let is_running = input.velocity.x != 0.0;
    let picture = match (state.is_crouching, state.is_grounded(), is_running) {
        (true, ..) => &art.crouching,
        (_, false, _) => &art.running[0],
        (.., true) => &art.running[(9.0 * time.elapsed_secs()) as usize % 2],
        _ => &art.standing,
    };
    sprite.image = picture.clone();
    if is_running {
        sprite.flip_x = input.velocity.x < 0.0;
    }
}

/// Only the sprite changes: a new scale would reshape the collider too.
fn animate_props(
    mut props: Query<(&Prop, &mut Sprite, &Transform)>,
    (art, time): (Res<Art>, Res<Time<Physics>>),
) {
    let now = time.elapsed_secs();
    for (prop, mut sprite, place) in &mut props {
        match prop {
            Prop::Belt => sprite.image = art.belt[(BELT_SPEED * now) as usize % 8].clone(),
            Prop::Coin => {
                let turn = (3.0 * now + 0.02 * place.translation.x).cos().abs();
                sprite.custom_size = Some(vec2(3.0 + 7.0 * turn, 10.0));
            }
            _ => {}
        }
    }
}
