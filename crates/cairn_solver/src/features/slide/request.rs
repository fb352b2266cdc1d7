//! A game's own move of any shape.

use cairn_collision::Shape;
use cairn_math::glam::{DVec3, Quat, Vec3};

use super::{Gait, Progress, Slider, Stance, skin_of};
use crate::builders;
use crate::collide::{Queries, QueryFilter, QueryHit, checked_solid};
use crate::error::{Error, checked_vector, require, require_amount};
use crate::precision::wide;
use crate::state::State;
use crate::tuning::features::{LIFT_OFF, MAX_SLOPE, STEP_HEIGHT};

/// How a shape gets about. See [`World::move_and_slide`](crate::World::move_and_slide).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The way up; y by default. With none there is no ground, and every surface is as a wall.
    pub up: Option<Vec3>,
    /// The steepest ground that it stands on, in rad. The default is 0.87, or 50°.
    pub max_slope: f32,
    /// The tallest step that it walks up, in m. The default is 0.35.
    pub step_height: f32,
    /// The deepest step that it walks down with no fall, in m. The default is 0.35.
    pub snap_distance: f32,
}

impl Default for Slide {
    fn default() -> Self {
        Self {
            up: Some(Vec3::Y),
            max_slope: MAX_SLOPE,
            step_height: STEP_HEIGHT,
            snap_distance: STEP_HEIGHT,
        }
    }
}

builders!(Slide {
    with_up(up: Option<Vec3>),
    with_max_slope(max_slope: f32),
    with_step_height(step_height: f32),
    with_snap_distance(snap_distance: f32),
});

impl Slide {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let up = self.up.unwrap_or(Vec3::Y);
        let has_direction = up.length_squared().is_normal();
        require(has_direction, "the way up", "finite and not zero", up)?;
        let slope = self.max_slope;
        let is_slope = (0.0..core::f32::consts::FRAC_PI_2).contains(&slope);
        require(is_slope, "the steepest slope", "from 0 to under π/2", slope)?;
        let require_length = |name, length: f32| {
            let range = "from 0 to 1,000,000 m";
            require((0.0..=1e6).contains(&length), name, range, length)
        };
        require_length("a step's height", self.step_height)?;
        require_length("a snap's distance", self.snap_distance)
    }

    pub(crate) fn gait(&self, up: Vec3) -> Gait {
        let up = up.as_dvec3();
        Gait::new(up, self.max_slope, self.step_height, self.snap_distance)
    }
}

/// Where a move ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlideOutcome {
    /// Of the shape's origin.
    pub position: Vec3,
    /// What is left of the velocity. On the ground it is level, and is that over the ground.
    pub velocity: Vec3,
    /// What it stands on. The distance of each hit is the small gap that it keeps.
    pub ground: Option<QueryHit>,
    /// What was in its way or overlapped it, in the order met.
    pub hits: Vec<QueryHit>,
}

pub(crate) fn move_and_slide(
    state: &State,
    (shape, position, rotation): (&Shape, Vec3, Quat),
    velocity: Vec3,
    seconds: f32,
    slide: &Slide,
    filter: &QueryFilter,
) -> Result<SlideOutcome, Error> {
    slide.validate()?;
    require_amount("a move's time", seconds)?;
    checked_vector("a move's velocity", velocity)?;
    checked_vector("a move's travel", velocity * seconds)?;
    let mut slider = Slider {
        state,
        start: checked_solid(shape, position, rotation, Queries(state).origin(filter))?,
        gait: slide.gait(slide.up.unwrap_or(Vec3::Y)),
        filter: *filter,
        is_obstacle: &|_, _, _| true,
        is_solved: false,
        skin: skin_of(shape.thickness()),
    };
    if slide.up.is_none() {
        slider.gait.least_up = f64::INFINITY;
    }
    let (up, seconds) = (slider.gait.up, f64::from(seconds));
    let mut now = slider.escape(Progress {
        velocity: velocity.as_dvec3(),
        ..Progress::default()
    });
    let may_stand = slide.up.is_some() && now.velocity.dot(up) < f64::from(LIFT_OFF);
    let stance = match may_stand.then(|| slider.ground(now.shift, 2.0 * slider.skin)) {
        Some(Some((_, found))) => {
            now.velocity = now.velocity.reject_from_normalized(up);
            let (normal, level) = (found.normal, found.point.dot(up));
            Stance::Standing { normal, level }
        }
        _ if slide.up.is_some() => Stance::Falling,
        _ => Stance::Free,
    };
    let travel = now.velocity * seconds;
    let (mut end, ground) = slider.run(now, travel, stance);
    let ground = ground.filter(|_| slide.up.is_some());
    if let Some(hit @ (body, found)) = ground {
        // The ground is yet to make its own move. A loose prop carries nothing.
        let belt = wide(slider.report(hit).belt_velocity(&state.bodies));
        let own = match slider.is_dynamic(body) && state.bodies.radius(body) < shape.thickness() {
            true => DVec3::ZERO,
            false => slider.velocity_of(body, &found),
        };
        let velocity = end.velocity.reject_from_normalized(up);
        end = slider.slide(end, (own + belt) * seconds, Stance::Free, Some(body));
        end.velocity = velocity;
    }
    Ok(SlideOutcome {
        position: (position.as_dvec3() + end.shift).as_vec3(),
        velocity: end.velocity.as_vec3(),
        ground: ground.map(|hit| slider.report(hit)),
        hits: end.hits.iter().map(|&hit| slider.report(hit)).collect(),
    })
}
