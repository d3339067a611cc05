//! Small pieces of English for messages.

/// "1 chest", "2 chests".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

/// As [`list`], but those past the first `most` are only counted: "a, b and 7 more".
pub fn list_first(most: usize, items: &[impl ToString], conjunction: &str) -> String {
    let mut names = Vec::from_iter(items.iter().take(most).map(ToString::to_string));
    if items.len() > most {
        names.push(format!("{} more", items.len() - most));
    }
    list(names, conjunction)
}

/// A clause with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    capitalized(clause) + "."
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A user's text for a message: cut short, and with what cannot be seen spelled out.
pub fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 24;
    let mut shown = String::new();
    for c in text.chars().take(MAX_LENGTH) {
        let escapes = c.escape_debug().len() > 1 && !c.is_ascii_graphic();
        if escapes { shown += &format!("U+{:04X}", c as u32) } else { shown.push(c) }
    }
    let cut = if text.chars().nth(MAX_LENGTH).is_some() { "…" } else { "" };
    format!("`{shown}{cut}`")
}

/// The known word that `word` was most likely meant to be: one that holds it, or else the one
/// with the fewest letters to change.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    const MAX_LENGTH: usize = 64;
    let word = String::from_iter(word.chars().take(MAX_LENGTH)).to_lowercase();
    let distance =
        |known: &&str| (!known.contains(&word), strsim::damerau_levenshtein(&word, known));
    known.into_iter().min_by_key(distance).unwrap_or("")
}
