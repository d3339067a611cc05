//! How jobs and reports name the entries of the puzzles' tables, for a worker that shares no memory.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::puzzle::{Language, Rule};
use crate::{config, puzzles};

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for &'static Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        puzzles::language(&name).ok_or_else(|| Error::custom("unknown language"))
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code)
    }
}

impl<'de> Deserialize<'de> for &'static Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        config::rule_named(&String::deserialize(deserializer)?).map_err(Error::custom)
    }
}
