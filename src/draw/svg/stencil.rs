//! A bitmap in one ink, as a PNG within the drawing. A million pixels take about a tenth of what strokes would.

use std::io::Write;

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use super::{Rect, Size};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const BITS_PER_PIXEL: usize = 2;
const PIXELS_PER_BYTE: usize = 8 / BITS_PER_PIXEL;
/// The colour type of a PNG whose pixels are indices into a palette.
const INDEXED: u8 = 3;
/// Each row starts with the filter that it has been through.
const NO_FILTER: u8 = 0;
const BASE64_DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_PER_DIGIT: usize = 6;

/// Rows of pixels, each with a shade from 0, which is clear, to `FULL`.
#[derive(Default)]
pub struct Stencil {
    width: u32,
    height: u32,
    /// As a PNG has them before they are compressed.
    rows: Vec<u8>,
}

impl Stencil {
    pub const SHADES: usize = 1 << BITS_PER_PIXEL;
    pub const FULL: u8 = Self::SHADES as u8 - 1;

    pub fn add_row(&mut self, shades: &[u8]) {
        self.width = shades.len() as u32;
        self.height += 1;
        self.rows.push(NO_FILTER);
        for pixels in shades.chunks(PIXELS_PER_BYTE) {
            let mut byte = 0;
            for (index, shade) in pixels.iter().enumerate() {
                byte |= shade << ((PIXELS_PER_BYTE - 1 - index) * BITS_PER_PIXEL);
            }
            self.rows.push(byte);
        }
    }

    /// An element that fills `area`. The ink is red, green and blue, and each shade has its opacity.
    pub fn image(&self, area: Rect, ink: [u8; 3], opacities: [u8; Self::SHADES]) -> String {
        let x = area.left();
        let y = area.top();
        let Size { width, height } = area.size;
        let data = base64(&self.png(ink, opacities));
        format!(
            r#"<image x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" preserveAspectRatio="none" href="data:image/png;base64,{data}"/>"#
        )
    }

    fn png(&self, ink: [u8; 3], opacities: [u8; Self::SHADES]) -> Vec<u8> {
        let mut header = [self.width.to_be_bytes(), self.height.to_be_bytes()].concat();
        // The zeros choose the only compression, the only set of filters, and no interlacing.
        header.extend([BITS_PER_PIXEL as u8, INDEXED, 0, 0, 0]);
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let written = encoder.write_all(&self.rows);
        let pixels = written.and_then(|()| encoder.finish());

        let mut png = SIGNATURE.to_vec();
        add_chunk(&mut png, b"IHDR", &header);
        add_chunk(&mut png, b"PLTE", &ink.repeat(Self::SHADES));
        add_chunk(&mut png, b"tRNS", &opacities);
        add_chunk(
            &mut png,
            b"IDAT",
            &pixels.expect("a vector takes any bytes"),
        );
        add_chunk(&mut png, b"IEND", &[]);
        png
    }
}

fn add_chunk(png: &mut Vec<u8>, kind: &[u8; 4], data: &[u8]) {
    let mut checksum = Crc::new();
    checksum.update(kind);
    checksum.update(data);
    png.extend((data.len() as u32).to_be_bytes());
    png.extend(kind);
    png.extend(data);
    png.extend(checksum.sum().to_be_bytes());
}

/// Three bytes become four digits. Fewer are padded.
fn base64(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(3) {
        let mut word = [0; 4];
        word[..group.len()].copy_from_slice(group);
        let mut bits = u32::from_be_bytes(word);
        for _ in 0..=group.len() {
            let digit = bits >> (u32::BITS as usize - BITS_PER_DIGIT);
            text.push(BASE64_DIGITS[digit as usize].into());
            bits <<= BITS_PER_DIGIT;
        }
        text += &"=".repeat(3 - group.len());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base64_pads_each_length() {
        assert_eq!(base64(b"maz"), "bWF6");
        assert_eq!(base64(b"maze"), "bWF6ZQ==");
        assert_eq!(base64(b"\xfb\xff"), "+/8=");
    }

    #[test]
    fn the_first_pixel_has_the_highest_bits() {
        let mut stencil = Stencil::default();
        stencil.add_row(&[3, 0, 1, 2, 1]);
        assert_eq!(stencil.rows, [NO_FILTER, 0b11_00_01_10, 0b01_00_00_00]);
        // The last chunk is the same in every PNG.
        let png = stencil.png([0; 3], [0; Stencil::SHADES]);
        assert!(png.ends_with(b"\0\0\0\0IEND\xae\x42\x60\x82"));
    }
}
