//! Five chains of 4D rings, held together by contact alone. Two circles cannot link in 4D, so at
//! least every second ring has a surface for its core.

use bevy::prelude::*;
use bevy_cairn::{four_d::*, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use cairn_examples_4d::*;

/// In m: the radius of each ring's tube, the height of the first links, and a chain's length.
const TUBE: f32 = 0.15;
const HEIGHT: f32 = 15.0;
const LENGTH: f32 = 11.0;

const HINT: &str = "Only the top links have joints.\nSlide the slice, and the links seem to part:
press F to see the cores that link.";

/// Two kinds of ring by turns.
struct Recipe {
    name: &'static str,
    rings: [Shape4d; 2],
    /// The second kind is turned a quarter in this plane.
    plane: Bivector,
    /// Between neighbours' centres, in m.
    spacing: f32,
    /// Lays the chain along x, with as much as it can show in xyz.
    layout: Rotor,
    /// Where it hangs, along x.
    place: f32,
}

fn main() {
    let view = Orbit {
        focus: Vec3::new(-0.4, 9.6, 0.0),
        distance: 36.0,
        yaw: 0.25,
        pitch: 0.12,
    };
    let mut app = App::new();
    app.add_plugins(Example4dPlugin {
        title: "4D chains",
        view,
        substeps: 8,
        shot_mass: 1.0,
    })
    .add_systems(BuildScene, chains)
    .add_systems(EguiPrimaryContextPass, hint);
    app.world_mut().resource_mut::<Slice4d>().eye_distance = 40.0;
    app.run();
}

fn recipes() -> [Recipe; 5] {
    let (circle, sphere) = (
        Shape4d::spheritorus(1.0, TUBE),
        Shape4d::torisphere(1.0, TUBE),
    );
    let (tiger, slim_tiger) = (
        Shape4d::tiger(1.0, 1.0, TUBE),
        Shape4d::tiger(1.0, 0.4, TUBE),
    );
    let (through_w, diagonal) = (turn(Bivector::ZW, 90.0), turn(Bivector::XZ, -45.0));
    let recipe = |name, rings, plane, spacing, layout, place| Recipe {
        name,
        rings,
        plane,
        spacing,
        layout,
        place,
    };
    [
        recipe(
            "torisphere,\nspheritorus",
            [sphere.clone(), circle.clone()],
            Bivector::YW,
            1.68,
            through_w,
            -9.5,
        ),
        recipe(
            "torisphere,\ntiger",
            [sphere, slim_tiger.clone()],
            Bivector::YW,
            1.55,
            through_w,
            -6.0,
        ),
        recipe(
            "tiger,\nspheritorus",
            [tiger.clone(), circle.clone()],
            Bivector::YZ,
            2.1,
            diagonal,
            -2.2,
        ),
        recipe(
            "tiger,\ntiger",
            [tiger, slim_tiger],
            Bivector::YZ,
            2.0,
            diagonal,
            1.8,
        ),
        recipe(
            "ditorus,\nspheritorus",
            [Shape4d::ditorus(1.8, 0.9, TUBE), circle],
            Bivector::YW,
            3.38,
            through_w,
            7.2,
        ),
    ]
}

fn chains(mut commands: Commands) {
    // Down, and swung a little toward the camera.
    let hanging = turn(Bivector::YZ, -15.0) * turn(Bivector::XY, -90.0);
    for recipe in recipes() {
        let top = Pose4d::from_xyzw(recipe.place, HEIGHT, 0.0, 0.0).with_rotation(hanging);
        let links = 1 + (LENGTH / recipe.spacing) as usize;
        for index in 0..links {
            let rotation = recipe.layout * turn(recipe.plane, 90.0 * (index % 2) as f32);
            let pose = top * Pose4d::new(Vec4::X * recipe.spacing * index as f32, rotation);
            let ring = solid(
                recipe.rings[index % 2].clone(),
                1.0,
                [0xf0a030, 0x3f94d8][index % 2],
            );
            let link = commands.spawn((ring, pose, Friction::new(0.2))).id();
            if index == 0 {
                commands.spawn(Joint4d::ball(None, link).with_frames(top, Pose4d::IDENTITY));
            } else if index == links - 1 {
                commands
                    .entity(link)
                    .insert(Label4d(recipe.name.into(), 50.0));
            }
        }
    }
}

fn hint(mut contexts: EguiContexts) -> Result {
    scene_window("4D chains").show(contexts.ctx_mut()?, |ui| hint_and_keys(ui, HINT));
    Ok(())
}
