//! Keeps what each of the last steps changed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use cairn_solver::{BodyId, Shape};

use super::tracks::{Look, PhysicsRecording, RecordedBody, RecordedPose};
use crate::controls::Clocks;
use crate::hierarchy::Nodes;
use crate::{PhysicsWorlds, Simulation};

const USUAL_BYTES: usize = 64 << 20;

/// About what a compound takes for each part: its shape, its pose in two forms, and its place in a tree.
const BYTES_PER_PART: usize = 200;

/// Keeps the last seconds of one world's bodies, for as long as this resource exists. The panel has
/// a switch for it. It never changes the simulation.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cairn::prelude::*;
/// App::new().insert_resource(PhysicsRecorder::new(10.0));
///
/// fn report_bug(recorder: Res<PhysicsRecorder>) -> Result {
///     Ok(std::fs::write("bug.cairn-recording", recorder.recording().to_bytes())?)
/// }
/// ```
#[derive(Resource)]
pub struct PhysicsRecorder {
    pub(crate) world: Option<Entity>,
    most_seconds: f32,
    most_bytes: usize,
    is_planar: bool,
    /// The bodies before the first of the frames.
    before: Vec<Option<(Arc<Look>, RecordedPose)>>,
    frames: VecDeque<Frame>,
    /// The bodies after the last.
    latest: Vec<Option<Seen>>,
    /// The sums over the frames.
    length: Duration,
    bytes: usize,
}

struct Seen {
    id: BodyId,
    entity: Entity,
    /// As the look's, but it shares the world's data, and so compares at once after a load too.
    shape: Shape,
    look: Arc<Look>,
    pose: RecordedPose,
}

/// What one step changed. It names bodies by [`BodyId::index`].
#[derive(Default)]
struct Frame {
    length: Duration,
    gone: Vec<usize>,
    /// Of the compounds that it replaced, which the recorder alone keeps alive.
    old_parts: usize,
    come: Vec<(usize, Arc<Look>, RecordedPose)>,
    moved: Vec<(usize, RecordedPose)>,
}

impl Frame {
    fn bytes(&self) -> usize {
        let looks = (self.come.iter()).map(|own| size_of::<Look>() + own.1.name.len());
        let lists = size_of_val(&self.gone[..]) + size_of_val(&self.come[..]);
        size_of::<Self>()
            + self.old_parts * BYTES_PER_PART
            + lists
            + size_of_val(&self.moved[..])
            + looks.sum::<usize>()
    }
}

impl Default for PhysicsRecorder {
    /// For 10 seconds.
    fn default() -> Self {
        Self::new(10.0)
    }
}

impl PhysicsRecorder {
    /// Keeps so many simulated seconds of the default world, or as many as fit in 64 MiB. The last
    /// step is always kept.
    pub fn new(seconds: f32) -> Self {
        if seconds.is_nan() || seconds < 0.0 {
            warn!("a `PhysicsRecorder` keeps one step, since it cannot keep {seconds} seconds");
        }
        Self {
            world: None,
            most_seconds: seconds.max(0.0),
            most_bytes: USUAL_BYTES,
            is_planar: false,
            before: Vec::new(),
            frames: VecDeque::new(),
            latest: Vec::new(),
            length: Duration::ZERO,
            bytes: 0,
        }
    }

    /// Starts anew with a [`PhysicsWorld`](crate::PhysicsWorld), or with the default world for `None`.
    #[must_use]
    pub fn with_world(self, world: impl Into<Option<Entity>>) -> Self {
        Self {
            world: world.into(),
            most_bytes: self.most_bytes,
            ..Self::new(self.most_seconds)
        }
    }

    /// Drops the oldest steps once they take more memory than this. The data of hulls, meshes and
    /// compounds is shared with the world, and not counted until an edit replaces a compound.
    #[must_use]
    pub fn with_max_bytes(self, most_bytes: usize) -> Self {
        Self { most_bytes, ..self }
    }

    /// The world that it records. `None` for the default one.
    pub fn world(&self) -> Option<Entity> {
        self.world
    }

    /// The simulated seconds that it holds now.
    pub fn seconds(&self) -> f32 {
        self.length.as_secs_f32()
    }

    /// A copy of what it holds now.
    pub fn recording(&self) -> PhysicsRecording {
        let (mut bodies, mut times) = (Vec::<RecordedBody>::new(), Vec::new());
        let mut places = vec![0; self.latest.len()];
        let (mut first, end) = (self.before.clone(), self.frames.len() as u32);
        let mut elapsed = Duration::ZERO;
        for (frame, number) in self.frames.iter().zip(0..) {
            let mut come = frame.come.clone();
            if number == 0 {
                advance(&mut first, frame);
                let all = first.drain(..).enumerate();
                come = Vec::from_iter(all.filter_map(|(k, own)| own.map(|own| (k, own.0, own.1))));
            } else {
                elapsed += frame.length;
                (frame.gone.iter()).for_each(|&index| bodies[places[index]].end = number);
                for &(index, pose) in &frame.moved {
                    bodies[places[index]].poses.push((number, pose));
                }
            }
            for (index, look, pose) in come {
                places[index] = bodies.len();
                let (look, poses) = (Look::clone(&look), vec![(number, pose)]);
                bodies.push(RecordedBody { look, poses, end });
            }
            times.push(elapsed.as_secs_f64());
        }
        PhysicsRecording {
            is_planar: self.is_planar,
            times,
            bodies,
        }
    }

    /// It compares every body, and so needs no word of teleports, edits or rollbacks.
    fn changes(&mut self, simulation: &Simulation, names: &Nodes<&Name>) -> Frame {
        let (engine, mut frame) = (&simulation.engine, Frame::default());
        for (index, slot) in self.latest.iter_mut().enumerate() {
            let Some(Seen {
                id,
                entity,
                shape,
                look,
                ..
            }) = slot
            else {
                continue;
            };
            let is_there = simulation
                .bodies
                .by_id(*id)
                .is_some_and(|link| link.entity == *entity);
            let collider = engine.collider(*id).filter(|_| is_there);
            let is_reshaped = collider.is_some_and(|own| own.shape != *shape);
            match collider {
                Some(own)
                    if !is_reshaped
                        && own.is_sensor == look.is_sensor
                        && engine.kind(*id) == Some(look.kind) =>
                {
                    shape.clone_from(&own.shape);
                }
                _ => {
                    if let (Shape::Compound(old), true) = (&*shape, is_reshaped) {
                        frame.old_parts += old.parts().len();
                    }
                    frame.gone.push(index);
                    *slot = None;
                }
            }
        }
        for link in simulation.bodies.iter() {
            let (id, index) = (link.id, link.id.index());
            let (Some(state), Some(position)) = (engine.body(id), engine.exact_position(id)) else {
                continue;
            };
            let pose = RecordedPose {
                position,
                rotation: state.rotation,
                sleeping: state.sleeping,
            };
            if index >= self.latest.len() {
                self.latest.resize_with(index + 1, || None);
                self.before.resize(index + 1, None);
            }
            if let Some(seen) = &mut self.latest[index] {
                if std::mem::replace(&mut seen.pose, pose) != pose {
                    frame.moved.push((index, pose));
                }
            } else if let (Some(collider), Some(kind)) = (engine.collider(id), engine.kind(id)) {
                let name = names.get(link.entity);
                let look = Arc::new(Look {
                    name: name.map_or_else(|_| link.entity.to_string(), Name::to_string),
                    kind,
                    shape: collider.shape.clone(),
                    is_sensor: collider.is_sensor,
                });
                frame.come.push((index, look.clone(), pose));
                self.latest[index] = Some(Seen {
                    id,
                    entity: link.entity,
                    shape: collider.shape.clone(),
                    look,
                    pose,
                });
            }
        }
        frame.gone.shrink_to_fit();
        frame.come.shrink_to_fit();
        frame.moved.shrink_to_fit();
        frame
    }

    fn push(&mut self, frame: Frame) {
        self.length += frame.length;
        self.bytes += frame.bytes();
        self.frames.push_back(frame);
        while self.frames.len() > 1
            && (self.seconds() > self.most_seconds || self.bytes > self.most_bytes)
            && let Some(oldest) = self.frames.pop_front()
        {
            self.length -= oldest.length;
            self.bytes -= oldest.bytes();
            advance(&mut self.before, &oldest);
        }
    }
}

fn advance(bodies: &mut [Option<(Arc<Look>, RecordedPose)>], frame: &Frame) {
    frame.gone.iter().for_each(|&index| bodies[index] = None);
    for (index, look, pose) in &frame.come {
        bodies[*index] = Some((look.clone(), *pose));
    }
    for &(index, pose) in &frame.moved {
        bodies[index].iter_mut().for_each(|own| own.1 = pose);
    }
}

pub(crate) fn record(
    mut recorder: If<ResMut<PhysicsRecorder>>,
    (worlds, clocks): (PhysicsWorlds, Clocks),
    names: Nodes<&Name>,
) {
    let (Some(simulation), Some(clock)) = (worlds.get(recorder.world), clocks.get(recorder.world))
    else {
        // One that has been despawned leaves its last seconds behind.
        if let (Some(own), true) = (recorder.world, recorder.frames.is_empty()) {
            warn_once!("the `PhysicsRecorder` is idle: entity {own} is no `PhysicsWorld`");
        }
        return;
    };
    if simulation.has_stepped {
        let (frame, length) = (recorder.changes(simulation, &names), clock.delta());
        recorder.is_planar = simulation.engine.is_planar();
        recorder.push(Frame { length, ..frame });
    }
}
