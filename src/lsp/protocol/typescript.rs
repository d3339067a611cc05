//! The types of our answers, for the editors that are written in TypeScript.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::catalog::Catalog;
use super::ext::{CommandResult, Overflow};
use crate::ide::cells::Description;
use crate::ide::preview::Preview;
use crate::puzzle::Side;
use crate::testing::check_generated;

/// Each type that was visited, and all that it needs, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let config = Config::default();
            let declaration = T::decl(&config).replace(" \n", "\n");
            self.0.insert(T::ident(&config), format!("export {declaration}\n"));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_editors_have_the_servers_types() {
    let mut all = Declarations::default();
    <(Catalog, CommandResult, Description, Overflow, Preview, Side)>::visit_generics(&mut all);
    let heading = "// `INSTA_UPDATE=always cargo test` writes this. docs/protocol.md describes each field.\n\n";
    let generated = String::from(heading) + &String::from_iter(all.0.into_values());
    check_generated("editors/views/src/generated.ts", &generated);
}
