//! The puzzle's rules, as the consequences of one bound's change.
//!
//! Beside what the puzzle states, one fact does much of the work: two clues that see each other
//! see the same run of blues. So a ray answers for the cells up to the next clue only.

use super::layout::{Layout, Ray, Role, Sight, Way, blue};
use crate::cdcl::{Conflict, Lit, Reason, Rules, Trail, Var};

type Outcome = Result<(), Conflict>;

impl Rules for Layout {
    #[inline(always)]
    fn propagate(&self, before: Lit, now: Lit, trail: &mut Trail) -> Outcome {
        match self.role(now.var()) {
            Role::Cell(cell) if now.var().is_negative() => self.on_red(cell, trail),
            Role::Cell(cell) => self.on_blue(cell, trail),
            Role::Ray(sight, way) => self.on_ray(sight, way, before, now, trail),
            Role::Line(sight, way) => self.on_line(sight, way, now, trail),
            Role::Total(sight) => {
                add_up(now, -sight.line(Way::UP), -sight.line(Way::UP.across()), trail)
            }
        }
    }

    /// How a clue divides between its row and its column settles the most.
    fn urgency(&self, var: Var) -> u8 {
        match self.role(var) {
            Role::Line(..) => 2,
            Role::Ray(..) => 1,
            Role::Cell(_) | Role::Total(_) => 0,
        }
    }
}

impl Layout {
    fn on_red(&self, cell: usize, trail: &mut Trail) -> Outcome {
        for viewer in self.viewers(cell) {
            trail.imply(viewer.ray.at_most(viewer.distance - 1), because([!blue(cell)]))?;
        }
        self.neighbors(cell).into_iter().try_for_each(|next| self.keep_company(next, trail))
    }

    fn on_blue(&self, cell: usize, trail: &mut Trail) -> Outcome {
        for viewer in self.viewers(cell) {
            pass_blue(viewer.ray, viewer.distance, cell, trail)?;
        }
        self.keep_company(cell, trail)
    }

    /// A blue has a blue neighbour.
    fn keep_company(&self, cell: usize, trail: &mut Trail) -> Outcome {
        if trail.holds(!blue(cell)) {
            return Ok(());
        }
        let mut reds = self.neighbors(cell).map(|neighbor| !blue(neighbor));
        match reds.iter().filter(|&&red| trail.holds(red)).count() {
            4 => trail.imply(!blue(cell), Reason::Rule(reds)),
            3 if trail.holds(blue(cell)) => {
                reds.sort_unstable_by_key(|&red| trail.holds(red));
                let [last_chance, a, b, c] = reds;
                trail.imply(!last_chance, because([blue(cell), a, b, c]))
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn on_ray(&self, sight: Sight, way: Way, before: Lit, now: Lit, trail: &mut Trail) -> Outcome {
        let (var, back) = (sight.ray(way), way.opposite());
        let (ahead, behind) = (self.ray(sight, way), self.ray(sight, back));
        if !now.var().is_negative() {
            for distance in before.bound() + 1..=now.bound().min(ahead.span) {
                trail.imply(blue(ahead.cell(distance)), because([var.at_least(distance)]))?;
            }
        }
        let reaches_last = var.at_least(ahead.span);
        if reaches_last.is_passed(before, now) | (!reaches_last).is_passed(before, now) {
            meet(sight, way, ahead, trail)?;
        }
        end_at_red(var, ahead, now.bound().abs(), trail)?;
        if trail.strongest(now.var()) != now {
            // The bound has moved on already, and that change will be passed on in its turn.
            return Ok(());
        }
        add_up(now, sight.ray(back), -sight.line(way), trail)?;
        share(now, ahead.next.ray(way), -ahead.span, ahead, trail)?;
        share(now, behind.next.ray(way), behind.span, behind, trail)
    }

    #[inline(always)]
    fn on_line(&self, sight: Sight, way: Way, now: Lit, trail: &mut Trail) -> Outcome {
        let (ahead, behind) = (self.ray(sight, way), self.ray(sight, way.opposite()));
        add_up(now, sight.line(way.across()), -sight.total(), trail)?;
        add_up(now, -sight.ray(way), -sight.ray(way.opposite()), trail)?;
        share(now, ahead.next.line(way), 0, ahead, trail)?;
        share(now, behind.next.line(way), 0, behind, trail)
    }
}

/// A ray can be `length` long, which is one of its bounds, only if the cell after that is red.
#[inline(always)]
fn end_at_red(var: Var, ray: &Ray, length: i32, trail: &mut Trail) -> Outcome {
    if length >= ray.span {
        return Ok(());
    }
    let (end, exactly) = (ray.cell(length + 1), [var.at_least(length), var.at_most(length)]);
    if trail.holds(blue(end)) {
        pass_blue(var, length + 1, end, trail)
    } else if trail.holds(exactly[0]) & trail.holds(exactly[1]) {
        trail.imply(!blue(end), because(exactly))
    } else {
        Ok(())
    }
}

/// A ray cannot end just before the blue `cell`, which lies `distance` along it.
#[inline(always)]
fn pass_blue(ray: Var, distance: i32, cell: usize, trail: &mut Trail) -> Outcome {
    let (reaches, stops) = (ray.at_least(distance - 1), ray.at_most(distance - 1));
    if trail.holds(reaches) {
        trail.imply(!stops, because([reaches, blue(cell)]))
    } else if trail.holds(stops) {
        trail.imply(!reaches, because([stops, blue(cell)]))
    } else {
        Ok(())
    }
}

/// It has just been settled whether `ray` reaches the next clue, if it has one.
fn meet(sight: Sight, way: Way, ray: &Ray, trail: &mut Trail) -> Outcome {
    if ray.joined == !Lit::TRUE {
        return Ok(());
    }
    let (other, back) = (ray.next, way.opposite());
    let (sees, is_seen) = (sight.ray(way).at_least(ray.span), other.ray(back).at_least(ray.span));
    let (this_blue, other_blue) = (blue(ray.cell(0)), blue(ray.cell(ray.span)));
    if trail.holds(!sees) && trail.holds(other_blue) {
        return trail.imply(!is_seen, because([!sees, other_blue]));
    }
    if !trail.holds(sees) || !trail.holds(this_blue) {
        return Ok(());
    }
    trail.imply(is_seen, because([sees, this_blue]))?;
    for (ours, theirs, shift) in [
        (sight.line(way), other.line(way), 0),
        (sight.ray(way), other.ray(way), -ray.span),
        (sight.ray(back), other.ray(back), ray.span),
    ] {
        // The facing ray, which now reaches this clue, hands its bounds back in its turn.
        share(trail.strongest(ours), theirs, shift, ray, trail)?;
        share(trail.strongest(-ours), theirs, shift, ray, trail)?;
    }
    Ok(())
}

/// If `ray` joins two clues, `twin` is `shift` more than the variable that `known` bounds.
#[inline(always)]
fn share(known: Lit, twin: Var, shift: i32, ray: &Ray, trail: &mut Trail) -> Outcome {
    let shift = if known.var().is_negative() { -shift } else { shift };
    let shared = twin.signed_like(known.var()).at_least(known.bound() + shift);
    // Both are rare, and one well-predicted branch is cheaper than four that are not.
    let is_news = trail.holds(ray.joined) & !trail.holds(shared);
    let is_misfit = !trail.holds(!ray.joined) & trail.holds(!shared);
    if !(is_news | is_misfit) || !trail.holds(ray.leader_is_blue()) {
        Ok(())
    } else if is_news {
        trail.imply(shared, Reason::Linear([known, ray.joined, ray.leader_is_blue()]))
    } else {
        trail.imply(!ray.joined, because([known, !shared, ray.leader_is_blue()]))
    }
}

/// Propagates `x + a + b = 0`, where `known` bounds `x` from either side.
#[inline(always)]
fn add_up(known: Lit, a: Var, b: Var, trail: &mut Trail) -> Outcome {
    trail.limit_sum(known, a.signed_like(known.var()), b.signed_like(known.var()))
}

fn because<const N: usize>(lits: [Lit; N]) -> Reason {
    Reason::Rule(std::array::from_fn(|index| lits.get(index).copied().unwrap_or(Lit::TRUE)))
}
