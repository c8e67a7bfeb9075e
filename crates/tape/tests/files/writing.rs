//! Encoding, and writing files.

use std::fs;
use std::io::{self, Cursor, Write};

use tape::Recording;

#[test]
fn bytes_are_paced_for_a_real_console() {
    let bits = tape::encode(b"12");
    let shown: String = bits[1500..1552]
        .iter()
        .map(|&bit| if bit { '1' } else { '0' })
        .collect();
    assert_eq!(
        shown,
        [
            "0",
            "10001100",
            "11",
            &"1".repeat(15),
            "0",
            "01001100",
            "11",
            &"1".repeat(15)
        ]
        .concat()
    );
    assert!(bits[..1500].iter().chain(&bits[1552..]).all(|&bit| bit));
}

#[test]
fn every_byte_survives_bits_and_audio() {
    let bytes: Vec<u8> = (0..=255).collect();
    let bits = tape::encode(&bytes);
    let direct = &Recording::of_bits(&bits).programs[0];
    assert_eq!(direct.values(), bytes);
    assert!(
        direct
            .bits()
            .iter()
            .map(|bit| bit.level)
            .eq(bits.iter().copied())
    );

    let mut file = Cursor::new(Vec::new());
    tape::write_wav(&bits, &mut file).unwrap();
    let through_audio = &crate::decode(file.into_inner()).unwrap().programs[0];
    assert_eq!(through_audio.values(), bytes);
    for (heard, sent) in through_audio.bytes.iter().zip(&direct.bytes) {
        assert!(
            (heard.time - sent.time).abs() < 0.0005,
            "{heard:?} for {sent:?}"
        );
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    tape::write_atomically(&path, |file| file.write_all(b"old")).unwrap();
    let failure = tape::write_atomically(&path, |file| {
        file.write_all(&vec![0; 100_000])?;
        Err(io::Error::other("disk full"))
    });
    assert_eq!(failure.unwrap_err().to_string(), "disk full");
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn writing_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    tape::write_atomically(&link, |file| file.write_all(b"new")).unwrap();
    assert_eq!(fs::read(&target).unwrap(), b"new");
    assert_eq!(
        fs::metadata(&target).unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert!(link.is_symlink());
}
