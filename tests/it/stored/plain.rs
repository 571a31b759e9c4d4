//! A slow, obvious reader and writer of tables. They follow docs/table-format.md, and share no code with the library.

use std::collections::{BTreeMap, BTreeSet};

use outplay::{Game, Outcome, Pack, Solution, Value};

const MAGIC: &[u8] = b"\x89OUTPLAY\r\n\x1a\n";
const HEADER: usize = 24;
const FOOTER: usize = 20;

/// All that a file says.
#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    pub is_scored: bool,
    pub starts: Vec<Vec<u128>>,
    pub bands: Vec<Band>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub first_tier: u128,
    pub last_tier: u128,
    pub tiers: u128,
    /// Keys with their codes.
    pub blocks: Vec<Vec<(u128, u128)>>,
}

pub fn code(value: Value) -> u128 {
    if let Some(score) = value.score().map(i128::from) {
        return (if score >= 0 {
            2 * score
        } else {
            -2 * score - 1
        }) as u128;
    }
    let plies = u128::from(value.plies().unwrap_or(0));
    match value.outcome() {
        Outcome::Draw => 0,
        Outcome::Loss => 2 * plies + 1,
        Outcome::Win => 2 * plies + 2,
    }
}

impl Band {
    /// Wins, losses and draws. A code tells them in the same way in either kind.
    fn counts(&self) -> [u128; 3] {
        let mut counts = [0; 3];
        for &(_, code) in self.blocks.iter().flatten() {
            counts[if code == 0 { 2 } else { code as usize % 2 }] += 1;
        }
        counts
    }
}

impl Contents {
    /// A solution in bands of so many tiers, and blocks of so many keys.
    pub fn of<G: Game<State: Pack>>(
        solution: &Solution<G>,
        starts: impl IntoIterator<Item = G::State>,
        band_tiers: usize,
        block_keys: usize,
    ) -> Self {
        let game = solution.game();
        let mut by_tier = BTreeMap::<u128, Vec<(u128, u128)>>::new();
        for (state, value) in solution.iter() {
            let tier = by_tier.entry(game.tier(&state).into()).or_default();
            tier.push((state.pack().into(), code(value)));
        }

        let mut bands = Vec::new();
        for tiers in Vec::from_iter(by_tier).chunks(band_tiers) {
            let mut positions: Vec<_> = tiers.iter().flat_map(|tier| tier.1.clone()).collect();
            positions.sort();
            bands.push(Band {
                first_tier: tiers[0].0,
                last_tier: tiers[tiers.len() - 1].0,
                tiers: tiers.len() as u128,
                blocks: positions.chunks(block_keys).map(Vec::from).collect(),
            });
        }

        let key_of = |start| game.canonical(start).pack().into();
        let starts: BTreeSet<u128> = starts.into_iter().map(key_of).collect();
        let starts = Vec::from_iter(starts)
            .chunks(block_keys)
            .map(Vec::from)
            .collect();
        Self {
            is_scored: game.is_scored(),
            starts,
            bands,
        }
    }

    /// One band of these keys and codes, in blocks of so many keys.
    pub fn untiered(positions: &[(u128, u128)], block_keys: usize, start: u128) -> Self {
        let blocks = positions.chunks(block_keys).map(Vec::from).collect();
        let band = Band {
            first_tier: 0,
            last_tier: 0,
            tiers: 1,
            blocks,
        };
        Self {
            is_scored: false,
            starts: vec![vec![start]],
            bands: vec![band],
        }
    }

    /// The code of a key in a tier, by the page's steps.
    pub fn look_up(&self, tier: u128, key: u128) -> Option<u128> {
        let mut bands = self.bands.iter();
        let band = bands.find(|band| (band.first_tier..=band.last_tier).contains(&tier))?;
        let block = band
            .blocks
            .iter()
            .find(|block| key <= block[block.len() - 1].0)?;
        let place = block
            .binary_search_by_key(&key, |position| position.0)
            .ok()?;
        Some(block[place].1)
    }

    pub fn positions(&self) -> impl Iterator<Item = &(u128, u128)> {
        self.bands.iter().flat_map(|band| &band.blocks).flatten()
    }

    fn key_bits(&self) -> u8 {
        let is_wide = self.positions().any(|&(key, _)| key >= 1 << 64);
        if is_wide { 128 } else { 64 }
    }

    /// Reads a file, and panics unless it is as the page says.
    pub fn read(file: &[u8]) -> Self {
        let is_scored = file[..HEADER] == header(1, 1);
        assert_eq!(file[..HEADER], header(1, is_scored.into()));
        let (body, end) = file.split_at(file.len() - FOOTER);
        let offset = u64::from_le_bytes(end[..8].try_into().unwrap()) as usize;
        let directory = &body[offset..];
        assert_eq!(end, footer(offset, directory));

        let mut reader = Reader {
            file,
            rest: &directory[1..],
        };
        let contents = Self {
            is_scored,
            starts: reader.list(Reader::keys),
            bands: reader.list(Reader::band),
        };
        assert!(reader.rest.is_empty());
        assert_eq!(directory[0], contents.key_bits());
        contents
    }

    pub fn write(&self) -> Vec<u8> {
        self.write_with(&[], &mut |number| number)
    }

    /// Writes `padding` before each part, and each varint as `tamper` changes it, under checksums that are right.
    pub fn write_with(&self, padding: &[u8], tamper: &mut dyn FnMut(u128) -> u128) -> Vec<u8> {
        let mut writer = Writer {
            file: header(1, self.is_scored.into()),
            directory: vec![self.key_bits()],
            padding,
            tamper,
        };
        writer.numbers([self.starts.len() as u128]);
        for keys in &self.starts {
            writer.keys(keys);
        }
        writer.numbers([self.bands.len() as u128]);
        for band in &self.bands {
            writer.band(band);
        }
        with_directory(writer.file, &writer.directory)
    }
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = u32::MAX;
    for &byte in bytes {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        }
    }
    !crc
}

fn sealed(fields: &[&[u8]]) -> Vec<u8> {
    let mut bytes = fields.concat();
    bytes.extend(crc(&bytes).to_le_bytes());
    bytes
}

pub fn header(version: u32, kind: u32) -> Vec<u8> {
    sealed(&[MAGIC, &version.to_le_bytes(), &kind.to_le_bytes()])
}

fn footer(offset: usize, directory: &[u8]) -> Vec<u8> {
    sealed(&[
        &(offset as u64).to_le_bytes(),
        &(directory.len() as u32).to_le_bytes(),
        &crc(directory).to_le_bytes(),
    ])
}

/// Ends a file that has its header and its parts.
pub fn with_directory(mut file: Vec<u8>, directory: &[u8]) -> Vec<u8> {
    let footer = footer(file.len(), directory);
    file.extend(directory);
    file.extend(footer);
    file
}

fn take_varint(bytes: &mut &[u8]) -> u128 {
    let len = bytes.iter().position(|&byte| byte < 128).unwrap() + 1;
    let digits = bytes.split_off(..len).unwrap().iter().rev();
    digits.fold(0, |number, &byte| number * 128 + u128::from(byte % 128))
}

fn put_varint(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 128 {
        bytes.push((number % 128 + 128) as u8);
        number /= 128;
    }
    bytes.push(number as u8);
}

struct Reader<'a> {
    file: &'a [u8],
    /// What is left of the directory.
    rest: &'a [u8],
}

impl Reader<'_> {
    fn numbers<const N: usize>(&mut self) -> [u128; N] {
        std::array::from_fn(|_| take_varint(&mut self.rest))
    }

    fn list<T>(&mut self, entry: fn(&mut Self) -> T) -> Vec<T> {
        let [len] = self.numbers();
        (0..len).map(|_| entry(self)).collect()
    }

    fn band(&mut self) -> Band {
        let [first_tier, last_tier, tiers] = self.numbers();
        let counts = self.numbers();
        let blocks = self.list(Self::block);
        let band = Band {
            first_tier,
            last_tier,
            tiers,
            blocks,
        };
        assert_eq!(band.counts(), counts);
        band
    }

    fn block(&mut self) -> Vec<(u128, u128)> {
        let keys = self.keys();
        let codes = self.part(keys.len());
        keys.into_iter().zip(codes).collect()
    }

    fn keys(&mut self) -> Vec<u128> {
        let [first, last, len] = self.numbers();
        let mut keys = self.part(len as usize);
        for place in 1..keys.len() {
            assert!(keys[place] > 0);
            keys[place] += keys[place - 1];
        }
        assert_eq!([keys[0], keys[keys.len() - 1]], [first, last]);
        keys
    }

    fn part(&mut self, count: usize) -> Vec<u128> {
        let [offset, len, checksum] = self.numbers();
        let stored = &self.file[offset as usize..][..len as usize];
        assert_eq!(u128::from(crc(stored)), checksum);

        let unpacked = zstd::decode_all(stored).unwrap();
        let mut bytes = &unpacked[..];
        let numbers = (0..count).map(|_| take_varint(&mut bytes)).collect();
        assert!(bytes.is_empty());
        numbers
    }
}

struct Writer<'a> {
    file: Vec<u8>,
    directory: Vec<u8>,
    padding: &'a [u8],
    tamper: &'a mut dyn FnMut(u128) -> u128,
}

impl Writer<'_> {
    fn numbers<const N: usize>(&mut self, numbers: [u128; N]) {
        for number in numbers {
            put_varint(&mut self.directory, (self.tamper)(number));
        }
    }

    fn band(&mut self, band: &Band) {
        self.numbers([band.first_tier, band.last_tier, band.tiers]);
        self.numbers(band.counts());
        self.numbers([band.blocks.len() as u128]);
        for block in &band.blocks {
            let (keys, codes): (Vec<_>, Vec<_>) = block.iter().copied().unzip();
            self.keys(&keys);
            self.part(codes);
        }
    }

    fn keys(&mut self, keys: &[u128]) {
        self.numbers([keys[0], keys[keys.len() - 1], keys.len() as u128]);
        let mut gaps = vec![keys[0]];
        gaps.extend(keys.windows(2).map(|pair| pair[1] - pair[0]));
        self.part(gaps);
    }

    fn part(&mut self, numbers: Vec<u128>) {
        let mut bytes = Vec::new();
        for number in numbers {
            put_varint(&mut bytes, (self.tamper)(number));
        }
        let stored = zstd::bulk::compress(&bytes, 3).unwrap();
        self.file.extend(self.padding);
        self.numbers([
            self.file.len() as u128,
            stored.len() as u128,
            crc(&stored).into(),
        ]);
        self.file.extend(stored);
    }
}

#[test]
fn the_examples_on_the_page_are_true() {
    assert_eq!(crc(b"123456789"), 0xcbf4_3926);
    let mut bytes = Vec::new();
    for gap in [5, 1, 300] {
        put_varint(&mut bytes, gap);
    }
    assert_eq!(bytes, [0x05, 0x01, 0xac, 0x02]);
}
