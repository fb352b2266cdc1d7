//! Flat shapes in flat colours, gathered into one mesh.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use crate::hex;

/// Gives its entity a `Mesh2d`. Colours are `0xRRGGBB`, and each shape covers those before it.
#[derive(Component, Clone, Default)]
#[require(Transform, Visibility)]
pub struct Drawing {
    points: Vec<Vec3>,
    colors: Vec<[f32; 4]>,
    triangles: Vec<u32>,
    transparency: f32,
}

impl Drawing {
    /// Sets the opacity of the shapes that follow, from 0 to 1.
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.transparency = 1.0 - opacity;
        self
    }

    /// A convex polygon that blends the colours of its corners.
    pub fn blend(&mut self, corners: impl IntoIterator<Item = (Vec2, u32)>) -> &mut Self {
        let first = self.points.len() as u32;
        for (point, color) in corners {
            let color = hex(color).with_alpha(1.0 - self.transparency);
            self.points.push(point.extend(0.0));
            self.colors.push(color.to_linear().to_f32_array());
        }
        let fan = (first + 2..self.points.len() as u32).flat_map(|last| [first, last - 1, last]);
        self.triangles.extend(fan);
        self
    }

    /// A convex polygon.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, color: u32) -> &mut Self {
        self.blend(corners.into_iter().map(|corner| (corner, color)))
    }

    /// A rectangle, from its least corner.
    pub fn rect(&mut self, corner: Vec2, size: Vec2, color: u32) -> &mut Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        self.polygon(corners.map(|share| corner + share * size), color)
    }

    /// A rectangle with round corners, around its centre.
    pub fn rounded(&mut self, center: Vec2, size: Vec2, radius: f32, color: u32) -> &mut Self {
        let sides = [Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE, vec2(1.0, -1.0)];
        let outline = sides.into_iter().zip(0..).flat_map(|(side, quarter)| {
            let hub = center + side * (0.5 * size - radius);
            let angle = move |step| FRAC_PI_2 * (quarter as f32 + step as f32 / 6.0);
            (0..=6).map(move |step| hub + radius * Vec2::from_angle(angle(step)))
        });
        self.polygon(outline, color)
    }

    /// A disc.
    pub fn disc(&mut self, center: Vec2, radius: f32, color: u32) -> &mut Self {
        let point = |step| center + radius * Vec2::from_angle(TAU * step as f32 / 40.0);
        self.polygon((0..40).map(point), color)
    }

    /// A line with square ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: u32) -> &mut Self {
        let side = 0.5 * width * (to - from).normalize_or_zero().perp();
        self.polygon([from - side, to - side, to + side, from + side], color)
    }

    /// The band between two depths below a line of points, with a colour at each.
    pub fn band(&mut self, line: &[Vec2], depths: [f32; 2], colors: [u32; 2]) -> &mut Self {
        for ends in line.windows(2) {
            let corner =
                |(end, edge): (usize, usize)| (ends[end] - Vec2::Y * depths[edge], colors[edge]);
            self.blend([(0, 0), (0, 1), (1, 1), (1, 0)].map(corner));
        }
        self
    }

    fn mesh(&self) -> Mesh {
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.points.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors.clone())
        .with_inserted_indices(Indices::U32(self.triangles.clone()))
    }
}

pub(super) fn plugin(app: &mut App) {
    // This runs between `Update`, which draws, and `PostUpdate`, where the renderer looks for meshes.
    app.add_systems(SpawnScene, make_meshes);
}

fn make_meshes(
    drawings: Query<(Entity, &Drawing), Changed<Drawing>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    mut white: Local<Option<Handle<ColorMaterial>>>,
    mut commands: Commands,
) {
    let white = white.get_or_insert_with(|| materials.add(ColorMaterial::default()));
    for (entity, drawing) in &drawings {
        let mut entity = commands.entity(entity);
        if drawing.triangles.is_empty() {
            entity.try_remove::<Mesh2d>();
        } else {
            let mesh = Mesh2d(meshes.add(drawing.mesh()));
            entity.try_insert((mesh, MeshMaterial2d(white.clone())));
        }
    }
}
