//! Models, for someone who has never seen one.

use crate::puzzle::{Guide, Look};

pub const GUIDE: Guide = Guide {
    heading: "Voxel models",
    about: "A model of cubes, written as layers of 0 and 1. Solve draws it in ASCII.",
    rules: &[
        (
            "Each model is given a layer at a time, from above. Layer 1 is the top one.",
            Some("[[[1,0]],[[1,1]]]"),
        ),
        (
            "A 1, or a dark square in print, is a cube. The first row of a layer is at the back.",
            Some("[[[1,1],[1,0]]]"),
        ),
        ("Build the model, or draw it as seen from the front, above and to the right.", None),
    ],
    legend: || vec![look("1", "solid"), look("0", "empty")],
};

pub fn swatch(symbol: &str) -> String {
    let (class, fill) = if symbol == "1" { ("solid", "#6db0e6") } else { ("empty", "none") };
    format!(
        r##"<rect class="{class}" x="-15" y="-15" width="30" height="30" rx="3" fill="{fill}" stroke="#3f83bd"/>"##
    )
}

fn look(symbol: &str, name: &str) -> Look {
    Look { value: Some(symbol.into()), name: name.into(), svg: swatch(symbol), ..Look::default() }
}
