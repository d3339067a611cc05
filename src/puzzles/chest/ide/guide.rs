//! Rooms, for someone who has never seen one.

use super::looks;
use crate::puzzle::Guide;

pub const GUIDE: Guide = Guide {
    heading: "Chests",
    about: "A Minecraft room from above. Solve marks each spot where one more chest can go.",
    rules: &[
        (
            "Each room is seen from above. The dark squares are walls, and the boxes are chests.",
            None,
        ),
        (
            "Two chests side by side join into a double chest. No chest may touch two others.",
            Some("....\n.CC.\n...."),
        ),
        (
            "A dot goes on every floor cell where one more chest could stand: it touches no chest, \
             or just one single chest. Corners do not count as touching.",
            Some("C.C*\n****\n****"),
        ),
        (
            "The tinted floor is where a player can walk. A hatched square is an aisle, which must \
             stay clear.",
            Some("#..#\n#__#\n##_#"),
        ),
        ("Under the modern rules, chests may touch, so all floor but an aisle takes a dot.", None),
    ],
    legend: looks::legend,
};
