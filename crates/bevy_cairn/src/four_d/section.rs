//! Draws 4D bodies: their cross-sections as meshes, and their whole shapes as wireframes.

use std::sync::Arc;

use bevy::{
    asset::{AssetEventSystems, RenderAssetUsages},
    camera::visibility::VisibilitySystems,
    mesh::PrimitiveTopology,
    prelude::*,
};
use cairn_4d::{Outline, Shape};

use super::{Collider4d, Pose4d, Simulation4d, Slice4d};
use crate::PhysicsSettings;
use crate::compat::{On, Remove};

/// A wireframe is cut off this share of the way to its eye, where it would grow without end.
const NEAREST: f32 = 0.8;

/// A wireframe takes on these as it goes along the slice's fourth axis, toward the eye and away.
const TOWARD: LinearRgba = LinearRgba::rgb(1.0, 0.2, 0.02);
const AWAY: LinearRgba = LinearRgba::rgb(0.02, 0.2, 1.0);

/// Outlines that are kept for the next entity of the same shape.
const RECENT_OUTLINES: usize = 16;

/// Keeps the mesh of each [`CrossSection`] equal to its cut by the [`Slice4d`].
///
/// Add it after `DefaultPlugins`. It does nothing in an app with no meshes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CrossSectionPlugin {}

impl Plugin for CrossSectionPlugin {
    fn build(&self, app: &mut App) {
        let cut = cut.run_if(resource_exists::<Assets<Mesh>>);
        let wires = draw_wireframes.run_if(
            resource_exists::<GizmoConfigStore>.and_then(|slice: Res<Slice4d>| slice.wireframe),
        );
        let systems = (find_outlines, place, cut, wires).chain();
        app.init_resource::<Slice4d>()
            .register_type::<Slice4d>()
            .register_type::<CrossSection>()
            .add_observer(erase)
            .add_systems(
                PostUpdate,
                systems
                    .before(AssetEventSystems)
                    .before(VisibilitySystems::CalculateBounds),
            );
    }
}

/// Shows an entity's 4D shape, by giving it a `Mesh3d` while the slice cuts it.
///
/// The mesh is in the slice's space. Add a white material, and leave the `Transform` alone.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Component, Serialize, Deserialize, Clone, Debug, PartialEq)]
#[require(Pose4d, Transform, Visibility, Drawing)]
#[non_exhaustive]
pub struct CrossSection {
    /// Its colour at its centre.
    pub color: Color,
    /// How much the colour varies along the body's own four axes, which shows its spin. It is 1 by
    /// default, and 0 for one flat colour.
    pub shading: f32,
    /// What to draw in place of the entity's [`Collider4d`].
    pub shape: Option<Shape>,
}

impl CrossSection {
    /// Draws the entity's collider in this colour.
    pub fn new(color: impl Into<Color>) -> Self {
        Self {
            color: color.into(),
            shading: 1.0,
            shape: None,
        }
    }

    /// Sets [`shading`](Self::shading).
    #[must_use]
    pub fn with_shading(self, shading: f32) -> Self {
        Self { shading, ..self }
    }

    /// Sets [`shape`](Self::shape).
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        let shape = Some(shape);
        Self { shape, ..self }
    }
}

/// What has been drawn for an entity. A clone starts afresh, or it would share the mesh.
#[derive(Component, Default)]
struct Drawing {
    outline: Option<Arc<Outline>>,
    /// In the slice's axes.
    pose: Pose4d,
    /// The pose that its mesh shows.
    cut_at: Option<Pose4d>,
    mesh: Option<Handle<Mesh>>,
    is_refused: bool,
}

fn erase(removed: On<Remove, CrossSection>, mut commands: Commands) {
    commands
        .entity(removed.entity)
        .try_remove::<(Mesh3d, Drawing)>();
}

type Restyled = Or<(Changed<CrossSection>, Changed<Collider4d>)>;

fn find_outlines(
    mut entities: Query<
        (
            NameOrEntity,
            &CrossSection,
            Option<&Collider4d>,
            &mut Drawing,
        ),
        Restyled,
    >,
    mut recent: Local<Vec<(Shape, Arc<Outline>)>>,
) {
    for (name, section, collider, mut drawing) in &mut entities {
        (drawing.outline, drawing.cut_at) = (None, None);
        let Some(shape) = section
            .shape
            .as_ref()
            .or(collider.map(|collider| &collider.shape))
        else {
            continue;
        };
        if let Some((_, outline)) = recent.iter().find(|(known, _)| known == shape) {
            drawing.outline = Some(outline.clone());
            continue;
        }
        match Outline::new(shape).map(Arc::new) {
            Ok(outline) => {
                recent.insert(0, (shape.clone(), outline.clone()));
                recent.truncate(RECENT_OUTLINES);
                drawing.outline = Some(outline);
            }
            Err(cause) if !std::mem::replace(&mut drawing.is_refused, true) => {
                warn!("entity {name} is not drawn: {cause}")
            }
            Err(_) => {}
        }
    }
}

fn place(
    mut entities: Query<(
        Entity,
        &Pose4d,
        &CrossSection,
        Has<Collider4d>,
        &mut Drawing,
    )>,
    slice: Res<Slice4d>,
    simulation: Option<Res<Simulation4d>>,
    settings: Option<Res<PhysicsSettings>>,
    time: Option<Res<Time<Fixed>>>,
) {
    let into_slice = slice.pose().inverse();
    let time = time.filter(|_| settings.is_some_and(|settings| settings.interpolation));
    let fraction = time.map_or(1.0, |time| time.overstep_fraction());
    for (entity, &pose, section, has_collider, mut drawing) in &mut entities {
        let pose = simulation.as_ref().map_or(pose, |simulation| {
            simulation.smoothed(entity, pose, fraction)
        });
        drawing.pose = into_slice * pose;
        if !has_collider && section.shape.is_none() && drawing.outline.take().is_some() {
            drawing.cut_at = None;
        }
    }
}

/// The colour at `local`, a point of the unit ball. A turn in any plane changes the pattern.
fn shade(base: Oklaba, local: Vec4) -> [f32; 4] {
    let color = Oklaba {
        lightness: base.lightness + 0.2 * local.y + 0.12 * local.w,
        a: base.a + 0.13 * local.x - 0.06 * local.w,
        b: base.b + 0.13 * local.z + 0.06 * local.w,
        ..base
    };
    LinearRgba::from(color)
        .to_vec4()
        .clamp(Vec4::ZERO, Vec4::ONE)
        .to_array()
}

fn cut(
    mut entities: Query<(Entity, &CrossSection, &mut Drawing, Has<Mesh3d>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    for (entity, section, mut drawing, has_mesh) in &mut entities {
        let pose = drawing.pose;
        if drawing.cut_at.replace(pose) == Some(pose) {
            continue;
        }
        let (mut positions, mut normals, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(outline) = &drawing.outline {
            let (base, scale) = (
                Oklaba::from(section.color),
                section.shading / outline.radius(),
            );
            outline.cut(pose.position, pose.rotation, &mut |corners| {
                for corner in corners {
                    positions.push(corner.position.to_array());
                    normals.push(corner.normal.to_array());
                    colors.push(shade(base, corner.local * scale));
                }
            });
        }
        if positions.is_empty() {
            drawing.mesh = None;
            // A clone has its original's mesh, and none of its own.
            if has_mesh {
                commands.entity(entity).try_remove::<Mesh3d>();
            }
            continue;
        }
        let mesh = Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors);
        if let Some(mut old) = drawing
            .mesh
            .as_ref()
            .and_then(|handle| meshes.get_mut(handle))
        {
            *old = mesh;
            continue;
        }
        let handle = meshes.add(mesh);
        commands.entity(entity).try_insert(Mesh3d(handle.clone()));
        drawing.mesh = Some(handle);
    }
}

fn draw_wireframes(
    entities: Query<(&CrossSection, &Drawing, &InheritedVisibility)>,
    slice: Res<Slice4d>,
    mut gizmos: Gizmos,
) {
    let eye = slice.eye_distance;
    for (section, drawing, _) in entities.iter().filter(|(.., visibility)| visibility.get()) {
        let Some(outline) = &drawing.outline else {
            continue;
        };
        let (axes, color) = (
            drawing.pose.rotation.to_matrix(),
            section.color.to_linear() * 0.5,
        );
        for edge in outline.edges() {
            let ends = edge.map(|end| drawing.pose.position + axes * end);
            if ends.iter().all(|end| end.w.abs() < NEAREST * eye) {
                let [a, b] = ends.map(|end| end.truncate() * (eye / (eye - end.w)));
                let [from, to] = ends.map(|end| {
                    let tint = if end.w > 0.0 { TOWARD } else { AWAY };
                    color
                        .with_alpha(1.0)
                        .mix(&tint, (3.0 * end.w.abs() / eye).min(1.0))
                });
                gizmos.line_gradient(a, b, from, to);
            }
        }
    }
}
