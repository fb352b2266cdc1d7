//! Files that are loaded onto entities that the game has.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_cairn::prelude::*;

use super::{assert_same_future, load, load_onto, save, yard};
use crate::{game::*, log::*, saving::named, scenes};

#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component)]
struct Health(u32);

#[test]
fn a_file_goes_onto_the_entities_of_a_scene_that_was_saved_with_it() {
    for frames_between in [0, 2] {
        let (mut original, mut loaded) = (yard(), Game::new());
        original.register_type::<Health>();
        loaded.register_type::<Health>();
        let walker = named(&mut original, "walker");
        original.entity(walker).insert(Health(7));
        original.frames(20);
        let text = scenes::save::<Or<(With<Name>, With<Transform>)>>(original.world_mut());
        let bytes = save(&mut original);

        (0..77).for_each(|_| _ = loaded.spawn(()));
        let mut map = scenes::load(loaded.world_mut(), &text);
        loaded.frames(frames_between);
        let spawned = map[&walker];
        load_onto(&mut loaded, &bytes, &mut map);
        assert_eq!((map[&walker], loaded.get(spawned)), (spawned, Health(7)));
        assert_same_future(&mut original, &mut loaded, &map);
    }
}

#[test]
fn a_late_joiner_keeps_its_entities_and_their_hooks() {
    let belt = || ContactHook::new(|contact, _| contact.surface_velocity = Vec3::X);
    let (mut server, mut joiner) = (yard(), Game::new());
    let [terrain, figure, compound] =
        ["terrain", "figure", "compound"].map(|name| named(&mut server, name));
    server.entity(terrain).insert(belt());
    server.frames(20);

    // It has made a start of its own, with a body's parts in another order.
    let mut map = EntityHashMap::from_iter([
        (terrain, joiner.spawn((floor(), belt(), Health(1)))),
        (figure, joiner.spawn(Ragdoll::humanoid(1.8))),
        (compound, joiner.spawn((RigidBody::Dynamic, Mass(9.0)))),
    ]);
    for part in server
        .world()
        .get::<Children>(compound)
        .unwrap()
        .iter()
        .rev()
    {
        let body = map[&compound];
        map.insert(part, joiner.spawn((wedge(), ChildOf(body))));
    }
    let stray = joiner.spawn((cube(0.0, 1.0, 20.0), Health(2)));
    joiner.frames(3);
    let given = map.clone();
    load_onto(&mut joiner, &save(&mut server), &mut map);
    assert!(given.iter().all(|(saved, live)| map[saved] == *live));
    assert_eq!(joiner.get::<Health>(stray), Health(2));
    assert!(joiner.world().get::<RigidBody>(stray).is_none());
    assert_same_future(&mut server, &mut joiner, &map);
}

#[test]
fn a_file_is_loaded_again_onto_what_is_left_of_it() {
    let (mut original, mut loaded) = (yard(), Game::new());
    original.frames(10);
    let bytes = save(&mut original);
    let mut map = load(&mut loaded, &bytes);
    loaded.frames(10);
    for name in ["car", "figure", "link 3"] {
        let entity = named(&mut loaded, name);
        loaded.despawn(entity);
    }
    loaded.frames(1);
    load_onto(&mut loaded, &bytes, &mut map);
    assert_same_future(&mut original, &mut loaded, &map);
}

#[test]
fn the_bones_of_a_loaded_ragdoll_follow_its_limbs() {
    let (mut original, mut loaded) = (Game::with_floor(), Game::new());
    let figure = original.spawn((Ragdoll::humanoid(1.8), at(0.0, 1.0, 0.0)));
    original.frames(10);
    let map = load(&mut loaded, &save(&mut original));
    original.frames(30);
    loaded.frames(30);
    let limbs = original.world().get::<Limbs>(figure).unwrap();
    assert_eq!(limbs.len(), 15);
    for bone in limbs.iter().map(|limb| original.get::<Limb>(limb).bone()) {
        assert_at(loaded.drawn_at(map[&bone]), original.drawn_at(bone), 1e-5);
    }
}

#[test]
fn a_named_world_is_loaded_twice_beside_the_default_one() {
    let (mut original, mut loaded) = (Game::new(), Game::with_floor());
    let lobby = original.spawn(at(0.0, 0.0, 0.0));
    let room = original.spawn((
        PhysicsWorld,
        WorldGravity(vec3(1.0, -3.0, 0.0)),
        ChildOf(lobby),
    ));
    original.spawn((floor(), ChildOf(room)));
    let body = original.spawn((cube(0.0, 1.0, 0.0), InPhysicsWorld(room)));
    original.spawn(SphericalJoint::to_world(body).with_anchor(Vec3::ONE));
    original.spawn((cube(0.2, 2.2, 0.0), ChildOf(room)));
    original.frames(10);
    let bytes = PhysicsSnapshot::take_of(original.world_mut(), room).to_bytes(original.world());
    let saved = SavedPhysics::from_bytes(loaded.world(), &bytes).unwrap();
    assert_eq!(
        (saved.world(), saved.state_hash()),
        (Some(room), original.hash_of(room))
    );

    let native = loaded.spawn(cube(0.0, 0.5, 0.0));
    let copies = [(); 2].map(|()| load(&mut loaded, &bytes)[&room]);
    original.frames(40);
    loaded.frames(40);
    assert_eq!(
        copies.map(|own| loaded.hash_of(own)),
        [original.hash_of(room); 2]
    );
    assert_at(loaded.position(native), [0.0, 0.5, 0.0], 0.01);
}

#[test]
fn what_a_file_names_but_does_not_hold_is_no_live_entity_unless_it_is_mapped() {
    let (mut original, mut loaded) = (Game::new(), Game::new());
    let outsiders = [(); 2].map(|()| original.spawn(()));
    let eye = original.spawn(RayCaster::default().with_excluded(outsiders.into()));
    let bystanders = [(); 9].map(|()| loaded.spawn(()));
    assert!(bystanders.contains(&outsiders[0]));
    let mut map = EntityHashMap::from_iter([(outsiders[1], bystanders[8])]);
    load_onto(&mut loaded, &save(&mut original), &mut map);
    let excluded = loaded.get::<RayCaster>(map[&eye]).excluded;
    assert!(loaded.world().get_entity(excluded[0]).is_err());
    assert_eq!(excluded[1], bystanders[8]);
}

#[test]
fn one_entity_stands_for_only_one_of_a_file() {
    let (mut original, mut loaded) = (Game::new(), Game::new());
    let bodies = [0.0, 2.0].map(|x| original.spawn(cube(x, 0.0, 0.0)));
    let both = loaded.spawn(());
    let mut map = EntityHashMap::from_iter(bodies.map(|own| (own, both)));
    load_onto(&mut loaded, &save(&mut original), &mut map);
    assert_eq!(bodies.map(|own| loaded.position(map[&own]).x), [0.0, 2.0]);
    assert_one_warning("stands for several", "unmapped");
}
