//! Puzzles as SVG, as a booklet and as a Minecraft schematic.

pub mod booklet;
pub mod markup;
pub mod picture;
pub mod schematic;
pub mod sheet;

pub use booklet::{Booklet, Printed};
pub use picture::{CELL, Picture};
pub use schematic::Schematic;
