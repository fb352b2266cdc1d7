//! Recordings, which are shown as they were and not simulated.

use bevy::{math::DVec3, prelude::*};
use bevy_cairn::{PhysicsRecording, RecordedBody, Shape, prelude::*};
use cairn_examples::*;

use crate::solids::solid_of;

/// The meshes of the latest shapes are used again, so that bodies of one shape are drawn together.
const KEPT_MESHES: usize = 64;

/// The recording on show, which has at least one frame.
#[derive(Resource)]
pub struct Playback {
    pub recording: PhysicsRecording,
    /// In the recording's seconds.
    pub time: f64,
    pub is_playing: bool,
    pub speed: f64,
    /// The middle of all that moves, which is drawn at the origin, and the size of that.
    center: DVec3,
    size: Vec3,
}

/// Shows one of the recording's bodies.
#[derive(Component)]
struct Actor {
    index: usize,
    /// Awake and asleep.
    materials: [Handle<StandardMaterial>; 2],
}

pub fn plugin(app: &mut App) {
    app.add_systems(BuildScene, (dismiss, cast).chain())
        .add_systems(Update, (advance, pose).chain());
}

impl Playback {
    pub fn new(recording: PhysicsRecording) -> Self {
        let frames = (0..8).map(|eighth| eighth * recording.times().len() / 8);
        let places_of = |wanted: fn(&&RecordedBody) -> bool| {
            let bodies = recording.bodies().iter().filter(wanted);
            let poses = bodies.flat_map(|body| frames.clone().filter_map(|own| body.pose(own)));
            Vec::from_iter(poses.map(|own| own.position))
        };
        let mut places = places_of(|body| body.kind() != RigidBody::Static);
        if places.is_empty() {
            places = places_of(|_| true);
        }
        // The few that fly off are left out of the picture.
        let [min, max] = [0.02, 0.98].map(|share| {
            DVec3::from_array([0, 1, 2].map(|axis| {
                places.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
                let place = places.get((share * places.len() as f64) as usize);
                place.map_or(0.0, |own| own[axis])
            }))
        });
        Self {
            time: 0.0,
            is_playing: true,
            speed: 1.0,
            center: 0.5 * min + 0.5 * max,
            size: (max - min).min(DVec3::splat(1e4)).as_vec3(),
            recording,
        }
    }

    pub fn view(&self) -> Orbit {
        let (reach, [yaw, pitch]) = match self.recording.is_planar() {
            true => (1.3 * self.size.x.max(2.0 * self.size.y), [0.0, 0.08]),
            false => (2.0 * self.size.length(), [0.5, 0.45]),
        };
        Orbit::new(Vec3::ZERO, reach.clamp(10.0, 300.0), yaw, pitch)
    }

    pub fn last_frame(&self) -> usize {
        self.recording.times().len() - 1
    }

    /// The last one that has begun.
    pub fn frame(&self) -> usize {
        (self.recording.times()).partition_point(|&own| own <= self.time) - 1
    }

    /// Stops at a frame, or at the last.
    pub fn seek(&mut self, frame: usize) {
        self.time = self.recording.times()[frame.min(self.last_frame())];
        self.is_playing = false;
    }

    /// Plays on, or from the start if it is at the end; or stops.
    pub fn toggle(&mut self) {
        self.is_playing ^= true;
        if self.is_playing && self.frame() == self.last_frame() {
            self.time = 0.0;
        }
    }
}

fn dismiss(actors: Query<Entity, With<Actor>>, mut commands: Commands) {
    actors.iter().for_each(|own| commands.entity(own).despawn());
}

fn cast(
    mut playback: If<ResMut<Playback>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) {
    (playback.time, playback.is_playing) = (0.0, true);
    let depth = (playback.recording.is_planar()).then(|| 0.03 * playback.view().distance);
    let mut paint = |color: Color| {
        let asleep = color.mix(&hex(0x6b7488).with_alpha(color.alpha()), 0.55);
        [color, asleep].map(|own| {
            let alpha_mode = StandardMaterial::from(own).alpha_mode;
            materials.add(StandardMaterial {
                alpha_mode,
                ..matte(own)
            })
        })
    };
    let (fixed, led) = (paint(hex(0xd8d2c4)), paint(hex(0x565d6b)));
    let (sensor, palette) = (
        paint(hex(0x2f8fdd).with_alpha(0.2)),
        PALETTE.map(hex).map(paint),
    );
    let mut models = Vec::<(&Shape, Handle<Mesh>)>::new();
    for (index, body) in playback.recording.bodies().iter().enumerate() {
        let materials = match body.kind() {
            _ if body.is_sensor() => &sensor,
            RigidBody::Static => &fixed,
            RigidBody::Kinematic => &led,
            _ => &palette[index % palette.len()],
        };
        let mut latest = models.iter().rev().take(KEPT_MESHES);
        let known = latest
            .find(|own| own.0 == body.shape())
            .map(|own| own.1.clone());
        let mesh = known.unwrap_or_else(|| {
            let mesh = meshes.add(solid_of(body.shape(), depth));
            models.push((body.shape(), mesh.clone()));
            mesh
        });
        let (material, materials) = (MeshMaterial3d(materials[0].clone()), materials.clone());
        commands.spawn((
            Actor { index, materials },
            Mesh3d(mesh),
            material,
            Visibility::Hidden,
        ));
    }
}

fn advance(mut playback: If<ResMut<Playback>>, time: Res<Time>) {
    if playback.is_playing {
        playback.time += playback.speed * time.delta_secs_f64();
        if playback.frame() == playback.last_frame() {
            playback.seek(usize::MAX);
        }
    }
}

fn pose(
    playback: If<Res<Playback>>,
    mut actors: Query<(
        &Actor,
        &mut Transform,
        &mut Visibility,
        &mut MeshMaterial3d<StandardMaterial>,
    )>,
) {
    let (frame, bodies) = (playback.frame(), playback.recording.bodies());
    for (actor, mut transform, mut visibility, mut material) in &mut actors {
        let pose = bodies.get(actor.index).and_then(|own| own.pose(frame));
        visibility.set_if_neq(pose.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        if let Some(pose) = pose {
            let place = Transform::from_translation((pose.position - playback.center).as_vec3());
            transform.set_if_neq(place.with_rotation(pose.rotation));
            material.set_if_neq(MeshMaterial3d(
                actor.materials[usize::from(pose.sleeping)].clone(),
            ));
        }
    }
}

#[test]
fn a_recording_plays_to_its_end_and_scrubs_back() {
    let mut game = Headless::new(|app: &mut App| {
        app.insert_resource(PhysicsRecorder::default()).add_systems(
            BuildScene,
            |mut commands: Commands| {
                commands.spawn((RigidBody::Dynamic, Collider::sphere(0.5)));
            },
        );
    });
    game.run_for(1.0);
    let recording = game.world().resource::<PhysicsRecorder>().recording();
    let mut shown = Headless::new(move |app: &mut App| {
        app.init_asset::<StandardMaterial>()
            .insert_resource(Playback::new(recording.clone()))
            .add_plugins(plugin);
    });
    let mut height_at = |frame: Option<usize>| {
        if let Some(frame) = frame {
            shown.world_mut().resource_mut::<Playback>().seek(frame);
        }
        shown.run_for(1.5);
        let mut actors = shown
            .world_mut()
            .query_filtered::<&Transform, With<Actor>>();
        actors.single(shown.world()).unwrap().translation.y
    };
    let fall = height_at(None) - height_at(Some(0));
    assert!((fall + 5.06).abs() < 0.1, "{fall}");
}
