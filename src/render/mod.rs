//! Scenes as SVG and as a booklet, and blocks as a Minecraft schematic.

pub mod booklet;
mod cubes;
mod markup;
mod picture;
pub mod schematic;
mod sheet;
pub mod svg;

pub use picture::Picture;
