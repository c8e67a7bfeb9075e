//! The large crates are laid out in rooms. A room is a folder with one door, its `mod.rs`, or a
//! single file, and it uses only the rooms that come after it.

use std::fs;
use std::path::{Path, PathBuf};

/// Each crate's rooms, in order.
const CRATES: &[(&str, &str)] = &[
    (
        "machine",
        "setup media keyboard state interpreter machine operator deck roms screen notice error",
    ),
    (
        "player",
        "player lockstep view ui othello workbench library session scene input host",
    ),
];

/// What a source file does that it may not. `path` is from the crate's `src`.
fn offences(rooms: &str, path: &str, source: &str) -> Vec<String> {
    let rooms: Vec<&str> = rooms.split(' ').collect();
    let place: Vec<&str> = path
        .trim_end_matches(".rs")
        .trim_end_matches("/mod")
        .split('/')
        .collect();
    let Some(own) = rooms.iter().position(|&room| room == place[0]) else {
        return vec![format!("{path} is in no room")];
    };
    let code = source
        .split("#[cfg(test)]\nmod ")
        .next()
        .unwrap_or_default();
    let mut found = Vec::new();
    for line in code
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with("//"))
    {
        let mut report = |what: &str| found.push(format!("{path} {what}: {line}"));
        for rest in line.split("crate::").skip(1) {
            let used = rest
                .split(|it: char| !it.is_alphanumeric() && it != '_')
                .next();
            if !rooms[own..].iter().any(|&room| Some(room) == used) {
                report("uses what is no room after its own");
            } else if place[0] == "view" && !matches!(used, Some("view" | "scene" | "input")) {
                report("draws from more than a scene");
            }
        }
        let of_crates = line.replace("crate::othello::", "");
        if place[0] != "othello"
            && ["othello::", "referee::"]
                .iter()
                .any(|it| of_crates.contains(it))
        {
            report("knows Othello");
        }
        if line.contains(&"super::".repeat(place.len())) {
            report("leaves its room by the window");
        }
        // While a door's modules are private, the compiler lets nobody past it.
        if place.len() == 1 && line.starts_with("pub") && line.contains(" mod ") {
            report("opens a way past its door");
        }
    }
    found
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

#[test]
fn a_room_uses_only_later_rooms_and_by_their_doors() {
    let mut found = Vec::new();
    for (name, rooms) in CRATES {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../crates/{name}/src"));
        for file in sources(&root) {
            let path = file
                .strip_prefix(&root)
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/");
            if path != "lib.rs" && file.extension().is_some_and(|it| it == "rs") {
                found.extend(offences(rooms, &path, &fs::read_to_string(&file).unwrap()));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_kind_of_offence_is_seen() {
    for (path, source, count) in [
        ("hall/mod.rs", "mod stairs;\nuse crate::cellar::Wine;", 0),
        ("hall/stairs.rs", "use super::Door;\n// crate::attic", 0),
        ("hall/stairs.rs", "let it = crate::attic::trunk();", 1),
        ("hall/stairs.rs", "use crate::Trunk;", 1),
        ("hall/stairs.rs", "use crate::{attic, cellar};", 1),
        ("hall/stairs.rs", "use super::super::attic;", 1),
        ("cellar.rs", "use super::hall;", 1),
        ("hall/mod.rs", "pub(crate) mod stairs;", 1),
        ("shed.rs", "", 1),
        ("hall/mod.rs", "use crate::othello::Hint;", 0),
        ("othello/hint.rs", "use othello::Game;", 0),
        ("hall/mod.rs", "use referee::Phase;", 1),
        ("view/mod.rs", "use crate::hall::Door;", 1),
    ] {
        let found = offences("attic view hall othello cellar", path, source);
        assert_eq!(found.len(), count, "{source}: {found:?}");
    }
}
