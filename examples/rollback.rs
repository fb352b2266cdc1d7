//! Time runs forward and back over a collapsing tower. Each replayed tick is checked against the
//! hash that it had the first time.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use cairn_examples::*;

/// The ticks that are kept.
const LENGTH: usize = 256;
/// The ball is spawned at this tick, so going back past it despawns it.
const THROW: usize = 20;
/// The ticks that go by in each one while time runs back.
const REWIND_SPEED: usize = 2;

#[derive(Clone, Copy, Default, PartialEq)]
enum Playback {
    #[default]
    Forward,
    Backward,
    Held,
}

#[derive(Resource, Default)]
struct Tape {
    snapshots: Vec<PhysicsSnapshot>,
    /// The tick that the world is at, and one that it is asked to go to.
    now: usize,
    wanted: Option<usize>,
    playback: Playback,
    /// Ticks that were simulated again, and those of them that came out the same.
    replayed: u32,
    alike: u32,
}

/// What the game keeps of the ball, which a snapshot does not.
const BALL: Paint = Paint(0x22252e);

fn main() {
    App::new()
        .add_plugins(ExamplePlugin {
            title: "rollback",
            view: Orbit::new(vec3(-2.0, 3.4, 0.0), 27.0, 0.1, 0.2),
            sun: vec3(-0.55, 0.85, 0.7),
            shot: default(),
        })
        .init_resource::<Tape>()
        .add_systems(BuildScene, spawn_tower)
        .add_systems(FixedUpdate, run_tape)
        .add_systems(EguiPrimaryContextPass, show_controls)
        .run();
}

fn spawn_tower(mut commands: Commands) {
    commands.insert_resource(Tape::default());
    commands.spawn(ground());
    for (layer, brick) in (0..16).flat_map(|layer| (0..12).map(move |brick| (layer, brick))) {
        let turn = Quat::from_rotation_y(
            std::f32::consts::TAU * (brick as f32 + 0.5 * (layer % 2) as f32) / 12.0,
        );
        let place = Transform::from_translation(turn * vec3(0.0, 0.25 + 0.5 * layer as f32, 2.2))
            .with_rotation(turn);
        commands.spawn((
            RigidBody::Dynamic,
            Collider::cuboid(1.0, 0.5, 0.5),
            Mass(5.0),
            place,
            Paint(PALETTE[layer / 2 % PALETTE.len()]),
        ));
    }
}

fn run_tape(world: &mut World) {
    world.resource_scope(|world, mut tape: Mut<Tape>| {
        tape.playback = match tape.playback {
            Playback::Forward if tape.now >= LENGTH => Playback::Backward,
            Playback::Backward if tape.now == 0 => Playback::Forward,
            playback => playback,
        };
        let back =
            (tape.playback == Playback::Backward).then(|| tape.now.saturating_sub(REWIND_SPEED));
        if let Some(tick) = tape
            .wanted
            .take()
            .or(back)
            .filter(|&tick| tick < tape.snapshots.len())
        {
            for &respawned in tape.snapshots[tick].restore(world).values() {
                world.entity_mut(respawned).insert(BALL);
            }
            tape.now = tick;
        }
        let mut time = world.resource_mut::<Time<Physics>>();
        if tape.playback != Playback::Forward {
            return time.pause();
        }
        time.unpause();
        tape.record(world);
    });
}

impl Tape {
    fn record(&mut self, world: &mut World) {
        let snapshot = PhysicsSnapshot::take(world);
        match self.snapshots.get_mut(self.now) {
            Some(old) => {
                self.replayed += 1;
                self.alike += u32::from(old.state_hash() == snapshot.state_hash());
                *old = snapshot;
            }
            None => self.snapshots.push(snapshot),
        }
        if self.now == THROW {
            let ball = (RigidBody::Dynamic, Collider::sphere(1.1), Mass(900.0), BALL);
            world.spawn((
                ball,
                Transform::from_xyz(-12.0, 2.0, 0.6),
                LinearVelocity(vec3(13.0, 3.5, 0.0)),
            ));
        }
        self.now += 1;
    }
}

fn show_controls(
    mut contexts: EguiContexts,
    mut tape: ResMut<Tape>,
    simulation: Res<Simulation>,
) -> Result {
    scene_window("Rollback").show(contexts.ctx_mut()?, |ui| {
        let (mut tick, last) = (tape.now, tape.snapshots.len().saturating_sub(1));
        if ui
            .add(egui::Slider::new(&mut tick, 0..=LENGTH).text("tick"))
            .changed()
        {
            (tape.wanted, tape.playback) = (Some(tick.min(last)), Playback::Held);
        }
        ui.horizontal(|ui| {
            for (playback, name) in [
                (Playback::Backward, "back"),
                (Playback::Held, "hold"),
                (Playback::Forward, "forward"),
            ] {
                ui.selectable_value(&mut tape.playback, playback, name);
            }
        });
        ui.monospace(format!("{:016x}", simulation.state_hash()));
        ui.label(format!(
            "{} of {} replayed ticks alike",
            tape.alike, tape.replayed
        ));
    });
    Ok(())
}
