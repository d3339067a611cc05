//! One stretch of floor with the chests around it, as the searches see it.

use crate::grid::Grid;
use crate::puzzles::chest::room::Room;
use crate::puzzles::chest::ruleset::Ruleset;

/// A room whose floor is connected, touches every chest and includes an entrance.
pub struct Site {
    pub room: Room,
    pub ruleset: Ruleset,
    /// The walkway must include one of these cells.
    pub entrances: Grid<bool>,
    /// The walkway must include all of these: the doors and aisles.
    pub kept: Grid<bool>,
}
