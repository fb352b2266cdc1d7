//! The format's rules on which bodies collide, as Jolt's layers and groups.

use std::collections::BTreeMap;

use cairn_scene::{Body, BodyKind, Error, Scene};
use oxijolt::{
    BroadPhaseLayer, CollisionGroup, CollisionLayers, GroupFilterTableBuilder, ObjectLayer,
};

/// All that decides whether two bodies with no joint between them collide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    moves: bool,
    layers: u32,
    mask: u32,
}

impl Class {
    fn of(body: &Body) -> Self {
        Self {
            moves: body.kind != BodyKind::Static,
            layers: body.layers,
            mask: body.mask,
        }
    }

    fn meets(self, other: Self) -> bool {
        let in_masks = self.layers & other.mask != 0 && other.layers & self.mask != 0;
        in_masks && (self.moves || other.moves)
    }
}

/// The table of layers, and each body's layer. Static bodies have a tree apart, as Jolt advises.
pub fn layers(scene: &Scene) -> (CollisionLayers, Vec<ObjectLayer>) {
    let mut table = CollisionLayers::new(2);
    let mut classes = BTreeMap::new();
    let layer_of = |class: Class| {
        let tree = BroadPhaseLayer::new(class.moves.into());
        *(classes.entry(class)).or_insert_with(|| table.add_object_layer(tree))
    };
    let of_bodies = scene.bodies.iter().map(Class::of).map(layer_of).collect();
    for (&class, &layer) in &classes {
        for (_, &other) in classes.range(class..).filter(|(to, _)| class.meets(**to)) {
            table.enable_collision(layer, other);
        }
    }
    (table, of_bodies)
}

/// Each body's group, which keeps it from colliding with those that it is joined to. A group's
/// table grows with the square of its size, so each linkage has its own.
pub fn groups(scene: &Scene) -> Result<Vec<Option<CollisionGroup>>, Error> {
    let mut joined = vec![Vec::new(); scene.bodies.len()];
    for [first, second] in scene.joints.iter().map(|joint| joint.bodies) {
        if Class::of(&scene.bodies[first]).meets(Class::of(&scene.bodies[second])) {
            joined[first].push(second);
            joined[second].push(first);
        }
    }
    let mut groups = vec![None; scene.bodies.len()];
    for root in 0..groups.len() {
        if groups[root].is_some() || joined[root].is_empty() {
            continue;
        }
        let members = linkage(&joined, root);
        let mut table = GroupFilterTableBuilder::new(members.len() as u32).map_err(Error::new)?;
        for (&body, &place) in &members {
            for other in &joined[body] {
                (table.disable_collision(place, members[other])).map_err(Error::new)?;
            }
        }
        let table = table.build();
        for (body, place) in members {
            let group = CollisionGroup::new(&table, root as u32, place);
            groups[body] = Some(group.map_err(Error::new)?);
        }
    }
    Ok(groups)
}

/// The bodies that joints lead to from `root`, each with its number among them.
fn linkage(joined: &[Vec<usize>], root: usize) -> BTreeMap<usize, u32> {
    let (mut members, mut waiting) = (BTreeMap::new(), vec![root]);
    while let Some(body) = waiting.pop() {
        if !members.contains_key(&body) {
            members.insert(body, members.len() as u32);
            waiting.extend(&joined[body]);
        }
    }
    members
}
