//! What the server offers, suggests and says when it exports.

use serde_json::json;

use crate::client::*;
use crate::support::*;

#[test]
fn a_function_gets_a_name_that_the_game_takes_and_says_what_is_amiss() {
    let (folder, mut client) = (folder(&[]), Client::start("vscode"));
    let source = client.open(&uri(folder.path(), "My_Room.chest"), "C.\n===\n.C\n===\n..\n");
    let title = "Export as a Minecraft function";
    for (line, name) in [(0, "my_room-1.mcfunction"), (2, "my_room-2.mcfunction")] {
        let message = client.act(&source, (line, 0), title);
        assert!(message.ends_with(&format!("/{name}.")), "{message}");
        assert!(read(folder.path(), name).ends_with(" keep\n"));
    }
    assert!(client.actions(&source, (4, 0)).iter().all(|action| action["title"] != title));
    let export = json!({
        "uri": source,
        "position": { "line": 4, "character": 0 },
        "format": "mcfunction",
        "target": uri(folder.path(), "Empty.mcfunction"),
    });
    let params = json!({ "command": "puzzleLsp.export", "arguments": [export] });
    let message = client.request("workspace/executeCommand", params)["message"].to_string();
    assert!(message.contains("no chests") && message.contains("`empty.mcfunction`"), "{message}");
}
