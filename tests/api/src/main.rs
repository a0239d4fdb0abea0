//! Prints the public API in a rustdoc JSON file, one item to a line.

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
    path::PathBuf,
};

use public_api::{Builder, PublicItem, tokens::Token};

/// What the compiler implements, and nobody can or should rely on.
const INCIDENTAL: &[&str] =
    &["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

fn main() -> Result<(), Box<dyn Error>> {
    let file = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: warfog-api CRATE.json")?);
    let own = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let api = Builder::from_rustdoc_json(&file).omit_blanket_impls(true).build()?;

    // A type's traits go on one line, without the methods and constants that follow from them.
    let mut lines: Vec<(String, BTreeSet<String>)> = Vec::new();
    let (mut line_of_type, mut trait_impls) = (BTreeMap::new(), BTreeSet::new());
    // An impl is found both under its type and under its trait.
    let mut listed = BTreeSet::new();
    for item in api.items() {
        let text = shortened(item, &own);
        let trait_impl = text.strip_prefix("impl").and_then(|rest| rest.split_once(" for "));
        if let Some((head, implementor)) = trait_impl {
            trait_impls.insert(item.id());
            if !INCIDENTAL.iter().any(|name| head.ends_with(name)) {
                let line = *line_of_type.entry(implementor.to_owned()).or_insert_with(|| {
                    lines.push((format!("impl for {implementor}:"), BTreeSet::new()));
                    lines.len() - 1
                });
                lines[line].1.insert(head.trim().to_owned());
            }
        } else {
            let of_trait = item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
            let is_news = !of_trait || text.starts_with("pub type");
            if is_news && listed.insert(text.clone()) {
                lines.push((text, BTreeSet::new()));
            }
        }
    }
    for (text, traits) in lines {
        println!("{}", format!("{text} {}", Vec::from_iter(traits).join(", ")).trim_end());
    }
    Ok(())
}

/// Another crate's items come with the private modules that define them, and moving a file there is
/// no change here. Only a third party's crate is worth naming.
fn shortened(item: &PublicItem, own: &str) -> String {
    let (mut text, mut root) = (String::new(), None);
    let mut tokens = item.tokens().peekable();
    while let Some(token) = tokens.next() {
        let is_module = matches!(token, Token::Identifier(_))
            && tokens.next_if(|next| next.text() == "::").is_some();
        let name = token.text();
        if !is_module {
            text += name;
            root = None;
            continue;
        }
        let familiar = name.starts_with("warfog") || ["alloc", "core", "std"].contains(&name);
        if root.map_or(!familiar, |root| root == own) {
            text += &format!("{name}::");
        }
        root.get_or_insert(name);
    }
    text
}
