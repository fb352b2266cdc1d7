//! Compiles a kernel for each instruction set, each space, and each common form of block.

/// Makes a closure over a batch of constraint blocks, which runs `$kernel` on each part of each
/// block with the chosen instruction set, and with the world's space as the constant `SPACE`. It copies
/// the job, so that its slices stay in registers.
///
/// `$next` is the next block and its members, if the batch has one, for the kernel to prefetch.
macro_rules! kernel {
    ($job:ident, |$block:ident, $part:ident, $members:ident| $kernel:expr) => {
        kernel!($job, |$block, $part, $members, _next| $kernel)
    };
    ($job:ident, |$block:ident, $part:ident, $members:ident, $next:ident| $kernel:expr) => {
        |blocks, members| {
            dispatch_in!($job.parameters.simd, $job.parameters.space, simd, SPACE => {
                let ($job, mut blocks, mut members) = ($job, blocks, members);
                while let (Some($block), Some($members)) =
                    (blocks.split_off_first_mut(), members.split_off_first())
                {
                    let $next = blocks.first().zip(members.first());
                    for $part in each_part_in(SPACE, simd, $members.count) {
                        let $block = $part.of(&mut *$block);
                        $kernel;
                    }
                }
            })
        }
    };
}

/// A [`kernel!`] for one colour, whose value is the new velocities of both ends, if any.
macro_rules! sweep {
    ($job:ident, |$block:ident, $part:ident, $members:ident, $next:ident| $kernel:expr) => {
        |blocks, members| {
            dispatch_in!($job.parameters.simd, $job.parameters.space, simd, SPACE => {
                let ($job, mut blocks, mut members) = ($job, blocks, members);
                let mut pending = Pending::new(simd);
                while let (Some($block), Some($members)) =
                    (blocks.split_off_first_mut(), members.split_off_first())
                {
                    let $next = blocks.first().zip(members.first());
                    for $part in each_part_in(SPACE, simd, $members.count) {
                        let $block = $part.of(&mut *$block);
                        if let Some(velocities) = $kernel {
                            pending.flush(SPACE, $job.slots);
                            pending.hold($part, &$members.slots, velocities);
                        }
                    }
                }
                pending.flush(SPACE, $job.slots);
            })
        }
    };
}

/// Evaluates `$body` with a block's layout, as a constant for the commonest joints, so that the
/// loops over its rows unroll.
macro_rules! with_layout {
    ($layout:ident = $value:expr => $body:expr) => {{
        let $layout: &Layout = $value;
        if const { SPACE.is_plane() } {
            with_layout!($layout, PIN, LIMITED_PIN, DRIVEN_PIN => $body)
        } else {
            with_layout!($layout, POINT, HINGE, FIXED, LIMITED_HINGE => $body)
        }
    }};
    ($layout:ident, $point:ident $(, $other:ident)* => $body:expr) => {
        if $layout.is_point() {
            let $layout = &Layout::$point;
            $body
        } $(else if *$layout == Layout::$other {
            let $layout = &Layout::$other;
            $body
        })* else {
            $body
        }
    };
}

/// Evaluates `$body` with a block's number of points as a constant, for the same reason.
macro_rules! with_points {
    ($len:ident = $value:expr => $body:expr) => {
        if $value == 1 {
            let $len = 1;
            $body
        } else if const { SPACE.is_plane() } || $value == 2 {
            let $len = 2;
            $body
        } else {
            let $len = MAX_POINTS;
            $body
        }
    };
}

/// Runs `$kernel` on each part of the first `$len` body blocks, as one stage.
macro_rules! body_stage {
    ($run:ident, $len:expr, |$block:ident, $part:ident, $at:ident, $job:ident| $kernel:expr) => {
        $run.crew.each($run.bodies, 0..$len, |first, blocks| {
            dispatch_in!($run.job.parameters.simd, $run.job.parameters.space, simd, SPACE => {
                let $job = $run.job;
                for ($block, index) in blocks.iter_mut().zip(first..) {
                    let $at = BlockSlots(index);
                    for $part in each_part_in(SPACE, simd, $run.body_lanes[index].count) {
                        let $block = $part.of(&mut *$block);
                        $kernel;
                    }
                }
            })
        })
    };
}
