//! Sponge schematics, version 2: a box of Minecraft's blocks, which WorldEdit and Litematica open.

use std::collections::BTreeMap;
use std::io::BufWriter;

use fastnbt::{ByteArray, IntArray, SerOpts};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use crate::puzzle::{Error, Format};

pub const FORMAT: Format = Format {
    description: Some("for WorldEdit and Litematica"),
    action_title: Some("Export as a Minecraft schematic"),
    // Without the mask, pasting over a chest empties it.
    how_to_load: "Put it in Litematica's schematics folder. Or put it in WorldEdit's, and run \
                  //gmask air, so that nothing is overwritten, then //schem load {name}, \
                  //paste -a and //gmask.",
    valid_name,
    name_rule: "WorldEdit refuses a name unless it has only ASCII letters, digits, `_`, `-` and `.`",
    ..Format::new("schem", "Minecraft Schematic", ".schem")
};

/// A side is a 16-bit number, which some readers take to have a sign.
const MAX_SIDE: usize = i16::MAX as usize;
/// Two of the largest models, and room to spare between them.
const MAX_CELLS: usize = 40_000_000;
/// Minecraft 1.13.2, the oldest whose states these are. Newer games upgrade them.
const DATA_VERSION: i32 = 1631;
const AIR: &str = "minecraft:air";

pub struct Schematic {
    /// To the east, up and to the south, as every position here.
    size: [usize; 3],
    /// Each block state's number. There are under 128, so its varint is that one byte.
    palette: BTreeMap<String, i32>,
    cells: Vec<i8>,
    block_entities: BlockEntities,
}

impl Schematic {
    pub fn of_air(size: [usize; 3]) -> Result<Self, Error> {
        let [width, height, length] = size;
        let too_large = |limit: String| {
            Error::too_large(format!(
                "the schematic would be {width}×{height}×{length} blocks, and the limit is {limit}"
            ))
        };
        if size.iter().any(|&side| side > MAX_SIDE) {
            return Err(too_large(format!("{MAX_SIDE} a side")));
        }
        let cells = (width * height).saturating_mul(length);
        if cells > MAX_CELLS {
            return Err(too_large(format!("{MAX_CELLS} in all")));
        }
        Ok(Self {
            size,
            palette: BTreeMap::from([(AIR.into(), 0)]),
            cells: vec![0; cells],
            block_entities: BlockEntities::default(),
        })
    }

    pub fn set(&mut self, [east, up, south]: [usize; 3], state: &str) {
        let number = self.palette.get(state).copied().unwrap_or_else(|| {
            let next = self.palette.len() as i32;
            self.palette.insert(state.into(), next);
            next
        });
        let [width, _, length] = self.size;
        self.cells[east + width * (south + length * up)] =
            number.try_into().expect("the puzzles have few block states");
    }

    /// A block that holds things, such as a chest, needs an entity too.
    pub fn add_block_entity(&mut self, at: [usize; 3], id: &'static str) {
        self.block_entities.0.push((at.map(|coordinate| coordinate as i32), id));
    }

    /// Gzipped NBT, with no date or name in it, so the same blocks give the same bytes.
    pub fn into_bytes(self) -> Vec<u8> {
        let [width, height, length] = self.size.map(|side| side as i16);
        let root = Root {
            version: 2,
            data_version: DATA_VERSION,
            metadata: Empty {},
            width,
            height,
            length,
            offset: IntArray::new(vec![0; 3]),
            palette_max: self.palette.len() as i32,
            palette: self.palette,
            block_data: ByteArray::new(self.cells),
            block_entities: self.block_entities,
            entities: Vec::new(),
        };
        let mut bytes = Vec::new();
        // Dropping the writer finishes the stream.
        let gzip = BufWriter::new(GzEncoder::new(&mut bytes, Compression::default()));
        fastnbt::to_writer_with_opts(gzip, &root, SerOpts::new().root_name("Schematic"))
            .expect("NBT has all these types, and memory takes any bytes");
        bytes
    }
}

/// The nearest name that WorldEdit takes.
pub fn valid_name(name: &str) -> String {
    let is_valid = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.');
    let words = Vec::from_iter(name.split(|c| !is_valid(c)).filter(|word| !word.is_empty()));
    if words.is_empty() { "puzzle".into() } else { words.join("_") }
}

/// Some readers fail without the fields that are empty.
#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Root {
    version: i32,
    data_version: i32,
    metadata: Empty,
    width: i16,
    height: i16,
    length: i16,
    offset: IntArray,
    palette_max: i32,
    palette: BTreeMap<String, i32>,
    block_data: ByteArray,
    block_entities: BlockEntities,
    entities: Vec<Empty>,
}

#[derive(Serialize)]
struct Empty {}

/// Each one's position and id. Its compound is made as it is written, since there can be millions.
#[derive(Default)]
struct BlockEntities(Vec<([i32; 3], &'static str)>);

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct BlockEntity {
    pos: IntArray,
    id: &'static str,
}

impl Serialize for BlockEntities {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        for &(at, id) in &self.0 {
            list.serialize_element(&BlockEntity { pos: IntArray::new(at.into()), id })?;
        }
        list.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_past_a_limit_is_refused() {
        let error = |size| Schematic::of_air(size).err().map(|error| error.reason());
        assert_eq!(error([1, 1, 32_767]), None);
        assert_eq!(error([513, 256, 256]), None);
        assert!(error([1, 1, 32_768]).unwrap().ends_with("the limit is 32767 a side"));
        assert!(error([770, 256, 256]).unwrap().ends_with("the limit is 40000000 in all"));
        assert!(error([32_767; 3]).unwrap().contains("32767×32767×32767 blocks"));
    }
}
