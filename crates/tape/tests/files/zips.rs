//! Zips, and their limits.

use zip::CompressionMethod::{Deflated, Stored};

use crate::{PROGRAM, assert_reads, assert_refused, decode, plain_wav, zip_of};

/// Where the first entry of the zip's directory begins.
fn directory(zip: &[u8]) -> usize {
    zip.windows(4)
        .position(|magic| magic == b"PK\x01\x02")
        .unwrap()
}

#[test]
fn a_zip_may_begin_with_the_mark_of_one_that_spans_disks() {
    for mark in [b"PK00", b"PK\x07\x08"] {
        let file = [&mark[..], &zip_of(Deflated, &[("a", &plain_wav())])].concat();
        assert!(tape::is_audio_or_zip(&file));
        assert_reads(file);
    }
}

#[test]
fn members_are_listed_in_order_through_inner_zips_without_clutter() {
    let inner = zip_of(Stored, &[("b.dat", &plain_wav())]);
    let members: [(&str, &[u8]); 5] = [
        ("notes.txt", b"Hello"),
        ("__MACOSX/._a", b"fork"),
        ("empty", b""),
        ("tapes/inner.zip", &inner),
        ("c.wav", &plain_wav()),
    ];
    let items = tape::open_bytes("all.zip", zip_of(Deflated, &members)).unwrap();
    let listed: Vec<_> = items
        .iter()
        .map(|item| (item.name(), item.is_audio()))
        .collect();
    assert_eq!(
        listed,
        [
            ("all.zip/notes.txt", false),
            ("all.zip/tapes/inner.zip/b.dat", true),
            ("all.zip/c.wav", true)
        ]
    );
    assert_eq!(items[0].read(5).unwrap(), b"Hello");
    assert!(
        items[0]
            .read(4)
            .unwrap_err()
            .to_string()
            .contains("too large")
    );
    assert_eq!(
        tape::decode(&items[1], &mut |_| {}).unwrap().programs[0].values(),
        PROGRAM
    );
}

#[test]
fn nesting_has_a_limit() {
    let nest = |depth| {
        (0..depth).fold(plain_wav(), |inner, _| {
            zip_of(Deflated, &[("inner", &inner)])
        })
    };
    assert_reads(nest(4));
    assert_refused(nest(5), "nested more than 4 deep");
}

#[test]
fn the_unpacked_size_has_a_limit() {
    let mut large = zip_of(Deflated, &[("zeros", &[0; 100])]);
    let size_field = directory(&large) + 24;
    large[size_field..size_field + 4].copy_from_slice(&0xF000_0000_u32.to_le_bytes());
    let members = ["1", "2", "3", "4", "5"].map(|name| (name, &large[..]));
    assert_refused(zip_of(Deflated, &members), "unpacks to more than 16 GiB");
}

#[test]
fn the_number_of_members_has_a_limit() {
    let names: Vec<String> = (0..=10_000).map(|number| number.to_string()).collect();
    let members: Vec<(&str, &[u8])> = names
        .iter()
        .map(|name| (name.as_str(), &b"x"[..]))
        .collect();
    assert_refused(zip_of(Stored, &members), "more than 10000 files");
}

#[test]
fn a_corrupt_member_keeps_what_it_can_and_says_so() {
    let mut zip = zip_of(Stored, &[("a.wav", &plain_wav())]);
    zip[1000] ^= 1;
    let recording = decode(zip).unwrap();
    assert_eq!(recording.programs[0].values(), PROGRAM);
    assert_eq!(recording.read_error.as_deref(), Some("the zip is corrupt"));
}

#[test]
fn zips_that_cannot_be_unpacked_are_refused_by_cause() {
    let zip = zip_of(Deflated, &[("a.wav", &plain_wav())]);
    let with = |offset: usize, value: u8| {
        let mut changed = zip.clone();
        changed[directory(&zip) + offset] = value;
        changed
    };
    assert_refused(zip[..zip.len() / 2].to_vec(), "corrupt or incomplete");
    assert_refused(zip_of(Stored, &[]), "holds no files");
    assert_refused(with(8, 1), "a.wav needs a password");
    assert_refused(with(10, 14), "a.wav is packed by an unusual method");
}

#[test]
fn a_member_that_cannot_be_unpacked_does_not_hide_the_others() {
    let mut zip = zip_of(Deflated, &[("a.wav", b"packed"), ("b.wav", &plain_wav())]);
    let method = directory(&zip) + 10;
    zip[method] = 12;
    let items = tape::open_bytes("all.zip", zip).unwrap();
    let [odd, good] = [0, 1].map(|index| tape::decode(&items[index], &mut |_| {}));
    assert!(items[0].is_audio());
    assert!(odd.unwrap_err().to_string().contains("unusual method"));
    assert_eq!(good.unwrap().programs[0].values(), PROGRAM);
}
