//! A world's links as they are saved: in an order that no hash map decides, and with nothing that
//! can be worked out from the rest.

use std::sync::Arc;

use bevy::math::{DAffine3, DMat3};
use bevy::prelude::*;
use cairn_solver::{BodyId, FieldId, JointDef, JointId, MassProperties, Push};
use serde::{Deserialize, Serialize};

use super::error::{LoadError, ensure};
use super::values::{Id, Reader, Writer};
use crate::Simulation;
use crate::motions::Easing;
use crate::pose::Pose;
use crate::sync::assembly::{Assembly, Member};
use crate::sync::links::{BodyLink, Mover, Side};
use crate::sync::pending::{List, Rank, Worklist};

/// No count that a game reaches, and far from one that overflows.
const MOST_ARRIVALS: u64 = 1 << 62;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLinks {
    bodies: Vec<SavedBody>,
    /// Each merged collider, and its body.
    parts: Vec<(Id, Id)>,
    joint_bodies: Vec<(Id, [Option<Id>; 2])>,
    attached_joints: Vec<(Id, (JointId, JointDef))>,
    joint_owners: Vec<Id>,
    waiting_joints: Vec<(Id, ())>,
    fields: Vec<(Id, FieldId)>,
    contacts: Vec<(([BodyId; 2], bool), SavedSides)>,
    overlaps: Vec<SavedSides>,
    pushes: Vec<(Id, SavedPush)>,
    pending: [SavedWorklist; 3],
}

/// Each side's body and collider.
type SavedSides = [[Id; 2]; 2];

fn save_sides(sides: &[Side; 2]) -> SavedSides {
    sides.map(|own| [Id(own.body), Id(own.collider)])
}

fn load_sides(sides: SavedSides) -> [Side; 2] {
    sides.map(|[Id(body), Id(collider)]| Side { body, collider })
}

fn sorted<'a, T, U>(
    map: impl IntoIterator<Item = (&'a Entity, T)>,
    save: impl Fn(T) -> U,
) -> Vec<(Id, U)> {
    let mut list = Vec::from_iter(map.into_iter().map(|(&key, own)| (Id(key), save(own))));
    list.sort_unstable_by_key(|own| own.0);
    list
}

fn unsorted<T, M: FromIterator<(Entity, T)>>(list: Vec<(Id, T)>) -> M {
    list.into_iter().map(|(Id(key), own)| (key, own)).collect()
}

impl SavedLinks {
    pub fn of(all: &Simulation, writer: &mut Writer) -> Self {
        let Simulation { bodies, joints, .. } = all;
        let mut contacts = Vec::from_iter(all.contacts.iter().map(|(&k, v)| (k, save_sides(v))));
        contacts.sort_unstable_by_key(|own| own.0);
        let push = |&(entity, push)| Some((Id(entity), SavedPush::of(push)?));
        Self {
            bodies: (bodies.iter().map(|own| SavedBody::of(own, writer))).collect(),
            parts: sorted(&bodies.owners, |&own| Id(own)),
            joint_bodies: sorted(&joints.bodies_of, |ends| ends.map(|own| own.map(Id))),
            attached_joints: sorted(&joints.attached, Clone::clone),
            joint_owners: joints.owners.iter().copied().map(Id).collect(),
            waiting_joints: sorted(joints.waiting.iter().map(|own| (own, ())), |()| ()),
            fields: sorted(&all.fields, |&own| own),
            contacts,
            overlaps: all.overlaps.iter().map(save_sides).collect(),
            pushes: all.pushes.iter().filter_map(push).collect(),
            pending: List::ALL.map(|list| SavedWorklist::of(all.pending.list(list))),
        }
    }

    /// All of a simulation but its `engine`, which they are checked against.
    pub fn load(
        self,
        engine: &cairn_solver::World,
        reader: &mut Reader,
    ) -> Result<Simulation, LoadError> {
        let mut all = Simulation::default();
        let has_all = self.bodies.len() == engine.bodies().count();
        ensure(has_all, "each body has an entity")?;
        for body in self.bodies {
            let is_new = all.bodies.get(body.entity.0).is_none()
                && all.bodies.by_id(body.id).is_none()
                && engine.body(body.id).is_some();
            ensure(is_new, "each body has an entity of its own")?;
            all.bodies.insert(body.load(reader)?);
        }
        for (Id(part), Id(body)) in self.parts {
            all.bodies.set_owner(part, Some(body));
        }
        for (Id(joint), ends) in self.joint_bodies {
            ensure(!all.joints.bodies_of.contains_key(&joint), "joints differ")?;
            (all.joints).set_bodies(joint, Some(ends.map(|end| end.map(|own| own.0))));
        }
        all.joints.attached = unsorted(self.attached_joints);
        all.joints.owners = self.joint_owners.iter().map(|own| own.0).collect();
        all.joints.waiting = self.waiting_joints.iter().map(|own| own.0.0).collect();
        all.fields = unsorted(self.fields);
        let contacts = self.contacts.into_iter();
        all.contacts = contacts.map(|(k, v)| (k, load_sides(v))).collect();
        all.overlaps = self.overlaps.into_iter().map(load_sides).collect();
        all.pushes = (self.pushes.iter().map(|(Id(k), v)| (*k, v.load()))).collect();
        for (list, saved) in List::ALL.into_iter().zip(self.pending) {
            *all.pending.list_mut(list) = saved.load()?;
        }
        Ok(all)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedPose([f32; 3], [f32; 4]);

impl SavedPose {
    fn of(pose: Pose) -> Self {
        Self(pose.translation.into(), pose.rotation.into())
    }

    fn load(self) -> Pose {
        Pose {
            translation: self.0.into(),
            rotation: Quat::from_array(self.1),
        }
    }
}

#[derive(Serialize, Deserialize)]
enum SavedMover {
    Simulation,
    Game(Option<SavedPose>),
    Carrier,
}

#[derive(Serialize, Deserialize)]
struct SavedBody {
    entity: Id,
    body: Id,
    id: BodyId,
    mover: SavedMover,
    placed: Option<([f64; 3], [f32; 4])>,
    assembly: Option<SavedAssembly>,
    transform: (SavedPose, [f32; 3]),
    velocities: [[f32; 3]; 2],
    sleeping: bool,
    scale: [f32; 3],
    shear: Option<[f64; 9]>,
    easing: Option<Easing>,
    depth: u32,
}

impl SavedBody {
    fn of(link: &BodyLink, writer: &mut Writer) -> Self {
        let transform = &link.transform;
        Self {
            entity: Id(link.entity),
            body: Id(link.body),
            id: link.id,
            mover: match link.mover {
                Mover::Simulation => SavedMover::Simulation,
                Mover::Game(start) => SavedMover::Game(start.map(SavedPose::of)),
                Mover::Carrier => SavedMover::Carrier,
            },
            placed: link.placed.map(|own| (own.0.into(), own.1.into())),
            assembly: (link.assembly.as_ref()).map(|own| SavedAssembly::of(own, writer)),
            transform: (SavedPose::of(transform.into()), transform.scale.into()),
            velocities: [link.linear_velocity.into(), link.angular_velocity.into()],
            sleeping: link.sleeping,
            scale: link.scale.into(),
            shear: link.shear.as_deref().map(DMat3::to_cols_array),
            easing: link.easing,
            depth: link.depth as u32,
        }
    }

    fn load(self, reader: &mut Reader) -> Result<BodyLink, LoadError> {
        Ok(BodyLink {
            entity: self.entity.0,
            body: self.body.0,
            id: self.id,
            mover: match self.mover {
                SavedMover::Simulation => Mover::Simulation,
                SavedMover::Game(start) => Mover::Game(start.map(SavedPose::load)),
                SavedMover::Carrier => Mover::Carrier,
            },
            placed: (self.placed).map(|own| (own.0.into(), Quat::from_array(own.1))),
            assembly: (self.assembly.map(|own| own.load(reader).map(Arc::new))).transpose()?,
            transform: self.transform.0.load().with_scale(self.transform.1.into()),
            linear_velocity: self.velocities[0].into(),
            angular_velocity: self.velocities[1].into(),
            sleeping: self.sleeping,
            scale: self.scale.into(),
            shear: self.shear.map(|own| Arc::new(DMat3::from_cols_array(&own))),
            easing: self.easing,
            depth: self.depth as usize,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct SavedMember {
    entity: Id,
    /// Its place among the values.
    collider: u32,
    map: [f64; 12],
    margin: f32,
    is_shell: bool,
    mass: MassProperties,
}

#[derive(Serialize, Deserialize)]
struct SavedAssembly {
    members: Vec<SavedMember>,
    sources: Vec<u32>,
    shape: u32,
}

impl SavedAssembly {
    fn of(assembly: &Assembly, writer: &mut Writer) -> Self {
        let members = assembly.members.iter().zip(&assembly.masses);
        let members = members.map(|(member, &mass)| SavedMember {
            entity: Id(member.entity),
            collider: writer.add(&member.collider),
            map: member.map.to_cols_array(),
            margin: member.margin,
            is_shell: member.is_shell,
            mass,
        });
        Self {
            members: members.collect(),
            sources: assembly.sources.clone(),
            shape: writer.shapes.get_mut().index_of(&assembly.shape),
        }
    }

    fn load(self, reader: &mut Reader) -> Result<Assembly, LoadError> {
        let has_member = |&source: &u32| (source as usize) < self.members.len();
        let is_whole = !self.sources.is_empty() && self.sources.iter().all(has_member);
        ensure(is_whole, "each part of a body has its collider")?;
        let members = self.members.iter().map(|member| {
            Ok(Member {
                entity: member.entity.0,
                collider: reader.get(member.collider)?,
                map: DAffine3::from_cols_array(&member.map),
                margin: member.margin,
                is_shell: member.is_shell,
            })
        });
        Ok(Assembly {
            members: members.collect::<Result<_, LoadError>>()?,
            masses: self.members.iter().map(|own| own.mass).collect(),
            sources: self.sources,
            shape: reader.shape(self.shape)?,
        })
    }
}

#[derive(Serialize, Deserialize)]
enum SavedPush {
    Force([f32; 3]),
    ForceAt([f32; 3], [f32; 3]),
    Torque([f32; 3]),
    Impulse([f32; 3]),
    ImpulseAt([f32; 3], [f32; 3]),
    AngularImpulse([f32; 3]),
}

/// A `match` from each variant of one enum to its namesake in another.
macro_rules! convert_push {
    ($push:expr, $from:ident => $to:ident $(, $rest:pat => $otherwise:expr)?) => {
        match $push {
            $from::Force(force) => $to::Force(force.into()),
            $from::ForceAt(force, point) => $to::ForceAt(force.into(), point.into()),
            $from::Torque(torque) => $to::Torque(torque.into()),
            $from::Impulse(impulse) => $to::Impulse(impulse.into()),
            $from::ImpulseAt(impulse, point) => $to::ImpulseAt(impulse.into(), point.into()),
            $from::AngularImpulse(impulse) => $to::AngularImpulse(impulse.into()),
            $($rest => $otherwise,)?
        }
    };
}

impl SavedPush {
    /// None for a kind that the plugin never gives.
    fn of(push: Push) -> Option<Self> {
        Some(convert_push!(push, Push => Self, _ => return None))
    }

    fn load(&self) -> Push {
        convert_push!(*self, Self => Push)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedWorklist {
    ranks: Vec<(Id, Rank)>,
    arrivals: u64,
    touched: Vec<Id>,
}

impl SavedWorklist {
    fn of(list: &Worklist) -> Self {
        Self {
            ranks: sorted(&list.ranks, |&own| own),
            arrivals: list.arrivals,
            touched: list.touched.iter().copied().map(Id).collect(),
        }
    }

    fn load(self) -> Result<Worklist, LoadError> {
        ensure(self.arrivals < MOST_ARRIVALS, "counts are within reach")?;
        Ok(Worklist {
            ranks: unsorted(self.ranks),
            arrivals: self.arrivals,
            touched: self.touched.iter().map(|own| own.0).collect(),
        })
    }
}
