//! A link that runs a listing on the page. The page's `links.ts` makes and reads the same.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::ZlibEncoder;

/// Names the address of a page that has been published.
const PAGE: &str = "ASTROJELLO_PAGE";
/// Where `scripts/web` serves it.
const LOCAL_PAGE: &str = "http://127.0.0.1:8080/";

/// The link, and what to say once it is on the clipboard.
pub fn link_to(listing: &str) -> (String, String) {
    let mut packed = Vec::new();
    let mut encoder = ZlibEncoder::new(listing.as_bytes(), Compression::best());
    encoder
        .read_to_end(&mut packed)
        .expect("memory can be read");
    let (page, news) = match std::env::var(PAGE) {
        Ok(page) if !page.is_empty() => (page, "Copied a link that runs this program".to_owned()),
        _ => (
            LOCAL_PAGE.to_owned(),
            format!(
                "Copied a link to the page on this computer. For others, set {PAGE} to a published one"
            ),
        ),
    };
    (
        format!("{page}#listing={}", BASE64_URL_SAFE_NO_PAD.encode(packed)),
        news,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_the_text_in_zlib_and_base64url() {
        let text = "10 PRINT 6×7\n";
        let (link, _) = link_to(text);
        let packed = BASE64_URL_SAFE_NO_PAD.decode(link.split_once("#listing=").unwrap().1);
        let mut unpacked = String::new();
        flate2::read::ZlibDecoder::new(&packed.unwrap()[..])
            .read_to_string(&mut unpacked)
            .unwrap();
        assert_eq!(unpacked, text);
    }
}
