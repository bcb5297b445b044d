//! Bytes as letters and digits, eight to eleven. Base64 needs `_` and `-`, which chat programs take for markup.

const ALPHABET: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// How many letters a block of so many bytes takes.
const LETTERS: [usize; 9] = [0, 2, 3, 5, 6, 7, 9, 10, 11];

pub(super) fn encode(bytes: &[u8]) -> String {
    let block = |block: &[u8]| {
        let number = block.iter().fold(0, |number, byte| number << 8 | u64::from(*byte));
        let places = (0..LETTERS[block.len()] as u32).rev();
        places.map(move |place| char::from(ALPHABET[(number / 62_u64.pow(place) % 62) as usize]))
    };
    bytes.chunks(8).flat_map(block).collect()
}

pub(super) fn decode(letters: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for block in letters.as_bytes().chunks(11) {
        let number = block.iter().try_fold(0_u64, |number, letter| {
            number.checked_mul(62)?.checked_add(ALPHABET.binary_search(letter).ok()? as u64)
        })?;
        let (all, size) = (number.to_be_bytes(), LETTERS.binary_search(&block.len()).ok()?);
        let (excess, wanted) = all.split_at(8 - size);
        if excess.iter().any(|byte| *byte != 0) {
            return None;
        }
        bytes.extend(wanted);
    }
    Some(bytes)
}
