//! Seeded random scenes, states and damage.

use cairn_scene::{Body, BodyKind, BodyState, Joint, JointKind, Quat, Scene, Shape, Vec3};
use fastrand::Rng;

/// Any finite bit pattern, subnormals included.
fn float(rng: &mut Rng) -> f32 {
    let mut patterns = std::iter::repeat_with(|| f32::from_bits(rng.u32(..)));
    patterns.find(|x| x.is_finite()).unwrap()
}

fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::new(float(rng), float(rng), float(rng))
}

fn direction(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5
}

fn shape(rng: &mut Rng) -> Shape {
    let (radius, length) = (float(rng).abs(), float(rng).abs());
    let points: Vec<_> = (0..rng.u8(4..8)).map(|_| vector(rng)).collect();
    match rng.u8(..5) {
        0 => Shape::Sphere { radius },
        1 => Shape::Cuboid {
            size: vector(rng).abs(),
        },
        2 => Shape::Capsule { radius, length },
        3 => Shape::Hull { points },
        _ => Shape::Mesh {
            vertices: points,
            triangles: vec![[(); 3].map(|()| rng.u32(..4))],
        },
    }
}

/// Each field is at its default about half of the time.
fn body(rng: &mut Rng, shapes: usize) -> Body {
    let mut body = Body::new(rng.usize(..shapes), Vec3::ZERO);
    for _ in 0..6 {
        match rng.u8(..10) {
            0 => body.kind = [BodyKind::Static, BodyKind::Kinematic][rng.usize(..2)],
            1 => body.position = vector(rng),
            2 => body.rotation = Quat::from_vec4(direction(rng).extend(rng.f32())),
            3 => body.velocity = vector(rng),
            4 => body.angular_velocity = vector(rng),
            5 => body.density = float(rng).abs(),
            6 => body.friction = float(rng).abs(),
            7 => body.restitution = rng.f32(),
            8 => body.layers = rng.u32(..),
            _ => body.mask = rng.u32(..),
        }
    }
    body
}

fn scene(rng: &mut Rng) -> Scene {
    let mut scene = solid_scene(rng);
    if rng.bool() {
        flatten(&mut scene, rng);
    }
    scene
}

fn planar_shape(rng: &mut Rng) -> Shape {
    let (radius, length) = (float(rng).abs(), float(rng).abs());
    let points = Vec::from_iter((0..rng.u8(3..6)).map(|_| vector(rng).truncate()));
    match rng.u8(..6) {
        0 => Shape::Circle { radius },
        1 => Shape::Rectangle {
            size: points[0].abs(),
        },
        2 => Shape::Stadium { radius, length },
        3 => Shape::Polygon { points },
        4 => Shape::Polyline { points },
        _ => Shape::Compound {
            polygons: vec![points; rng.usize(1..3)],
        },
    }
}

fn flatten(scene: &mut Scene, rng: &mut Rng) {
    (scene.planar, scene.gravity.z) = (true, 0.0);
    scene.shapes.fill_with(|| planar_shape(rng));
    for body in &mut scene.bodies {
        (body.position.z, body.velocity.z) = (0.0, 0.0);
        (body.angle, body.rotation) = (body.rotation.x, Quat::IDENTITY);
        body.angular_velocity *= Vec3::Z;
    }
    for joint in &mut scene.joints {
        joint.anchor.z = 0.0;
        joint.kind = match joint.kind {
            JointKind::Hinge { limits, .. } => JointKind::hinge(Vec3::Z, limits),
            _ => JointKind::Fixed,
        };
    }
}

fn solid_scene(rng: &mut Rng) -> Scene {
    let mut scene = Scene::new(rng.u32(1..1000));
    if rng.bool() {
        (scene.dt, scene.gravity) = (0.001 + rng.f32(), vector(rng));
        (scene.sleep, scene.record_every) = (rng.bool(), rng.u32(..));
    }
    scene.shapes = (0..3).map(|_| shape(rng)).collect();
    scene.bodies = (0..rng.u8(..5)).map(|_| body(rng, 3)).collect();
    for second in 1..scene.bodies.len() {
        let limits = rng.bool().then(|| [-rng.f32(), rng.f32()]);
        let hinge = JointKind::hinge(direction(rng), limits);
        let kind = rng.choice([JointKind::Ball, JointKind::Fixed, hinge]);
        let joint = Joint::new(kind.unwrap(), [rng.usize(..second), second], vector(rng));
        scene.joints.push(joint);
    }
    scene
}

#[test]
fn a_written_scene_reads_back_equal() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..2000 {
        let scene = scene(rng);
        assert_eq!(Scene::from_json(scene.to_json().unwrap()), Ok(scene));
    }
}

#[test]
fn a_damaged_file_is_valid_or_refused_at_a_place_inside_it() {
    let words = r#"" \ \ud800 - . , : [ ] { } 0 9 e99 null [] {} é "kind":"hull","#;
    let words: Vec<_> = words.split(' ').chain(["\0", "\r", "\n"]).collect();
    let rng = &mut Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut bytes = scene(rng).to_json().unwrap().into_bytes();
        for _ in 0..rng.u8(1..3) {
            let start = rng.usize(..bytes.len());
            let end = bytes.len().min(start + rng.usize(..4));
            match rng.u8(..8) {
                0 => bytes[start] = rng.u8(..),
                1 => bytes.truncate(start + 1),
                _ => drop(bytes.splice(start..end, rng.choice(&words).unwrap().bytes())),
            }
        }
        match Scene::from_json(&bytes) {
            Ok(scene) => {
                assert_eq!(Scene::from_json(scene.to_json().unwrap()), Ok(scene));
                accepted += 1;
            }
            Err(error) => {
                let (line, column) = error.line_and_column().unwrap_or((1, 1));
                assert!(line + column <= bytes.len() + 2, "{error}");
                assert!(!error.to_string().contains(char::is_control), "{error:?}");
            }
        }
    }
    assert!((100..10_000).contains(&accepted), "{accepted} accepted");
}

#[test]
fn printed_digits_restore_each_float() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..20_000 {
        let numbers = [(); 13].map(|()| float(rng));
        let [position, velocity, spin] = [0, 7, 10].map(|at| Vec3::from_slice(&numbers[at..]));
        let state = BodyState::new(position, Quat::from_slice(&numbers[3..]), velocity, spin);
        let text = serde_json::to_string(&state).unwrap();
        let printed = text.trim_matches(['[', ']']).split(',');
        let restored: Vec<f32> = printed.map(|digits| digits.parse().unwrap()).collect();
        assert_eq!(restored, numbers);
        assert_eq!(serde_json::from_str::<BodyState>(&text).unwrap(), state);
    }
}

#[test]
fn a_hinge_basis_lies_along_the_axis_even_when_nearly_opposed() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..2000 {
        let nudge = direction(rng) * 0.1_f32.powi(rng.i32(-2..50));
        for axis in [Vec3::X + nudge, Vec3::NEG_X + nudge] {
            let joint = Joint::new(JointKind::hinge(axis, None), [0, 1], Vec3::ZERO);
            let turned = joint.basis(Vec3::X) * Vec3::X;
            assert!(turned.distance(axis.normalize()) < 1e-6, "{axis}: {turned}");
        }
    }
}
