//! Calls that the first release answered. JSON may gain fields, and wording may change.

use serde::Deserialize;
use serde_json::Value;

use crate::support::*;

/// Its texts are Latin-1, so that any bytes fit in JSON.
#[derive(Debug, Deserialize)]
struct Call {
    args: Vec<String>,
    file: String,
    before: String,
    after: String,
    status: i32,
    stdout: String,
}

fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

fn covers(new: &Value, old: &Value) -> bool {
    let is_wording = |key: &str| matches!(key, "message" | "text" | "related");
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| is_wording(key) || covers(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| covers(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn every_released_call_answers_as_before() {
    let (calls, folder) = (fixture("released.jsonl"), folder(&[]));
    assert!(calls.lines().count() > 100);
    for line in calls.lines() {
        let call: Call = serde_json::from_str(line).unwrap();
        write(folder.path(), &call.file, Vec::from_iter(call.before.chars().map(|c| c as u8)));
        let output = binary().args(&call.args).current_dir(&folder).output().unwrap();
        let file = folder.path().join(&call.file);
        let (stdout, after) = (latin1(&output.stdout), latin1(&std::fs::read(&file).unwrap()));
        std::fs::remove_file(file).unwrap();
        assert_eq!((output.status.code(), &after), (Some(call.status), &call.after), "{call:?}");
        if call.args.iter().any(|arg| arg.contains("json")) {
            let (new, old) = (json_lines(&stdout).into(), json_lines(&call.stdout).into());
            assert!(covers(&new, &old), "{call:?} gives {stdout}");
        } else {
            assert_eq!(stdout, call.stdout, "{call:?}");
        }
    }
}
