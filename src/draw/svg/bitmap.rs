//! A bitmap in one colour, as a PNG within the drawing. A million pixels take about a tenth of what strokes would.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use png::{BitDepth, ColorType, Encoder, EncodingError, Filter};

use super::{Rect, Size};

const DEPTH: BitDepth = BitDepth::Two;
const BITS_PER_PIXEL: usize = DEPTH as usize;
const PIXELS_PER_BYTE: usize = 8 / BITS_PER_PIXEL;

/// Rows of pixels, each with a shade from 0, which is clear, to `FULL`.
#[derive(Default)]
pub struct Bitmap {
    width: u32,
    height: u32,
    /// Packed as in a PNG: each row starts a new byte.
    rows: Vec<u8>,
}

impl Bitmap {
    pub const SHADES: usize = 1 << BITS_PER_PIXEL;
    pub const FULL: u8 = Self::SHADES as u8 - 1;

    pub fn add_row(&mut self, shades: &[u8]) {
        self.width = shades.len() as u32;
        self.height += 1;
        for pixels in shades.chunks(PIXELS_PER_BYTE) {
            let mut byte = 0;
            for (index, shade) in pixels.iter().enumerate() {
                byte |= shade << ((PIXELS_PER_BYTE - 1 - index) * BITS_PER_PIXEL);
            }
            self.rows.push(byte);
        }
    }

    /// An element that fills `area`. Each shade of the colour has its opacity.
    pub fn image(&self, area: Rect, rgb: [u8; 3], opacities: [u8; Self::SHADES]) -> String {
        let x = area.left();
        let y = area.top();
        let Size { width, height } = area.size;
        let png = self.png(rgb, opacities);
        let data = BASE64.encode(png.expect("a bitmap has pixels, in rows of one length"));
        format!(
            r#"<image x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" preserveAspectRatio="none" href="data:image/png;base64,{data}"/>"#
        )
    }

    fn png(&self, rgb: [u8; 3], opacities: [u8; Self::SHADES]) -> Result<Vec<u8>, EncodingError> {
        let mut png = Vec::new();
        let mut encoder = Encoder::new(&mut png, self.width, self.height);
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(DEPTH);
        encoder.set_palette(rgb.repeat(Self::SHADES));
        encoder.set_trns(&opacities[..]);
        // A filter works on whole bytes, so it does not help with packed pixels.
        encoder.set_filter(Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rows)?;
        writer.finish()?;
        Ok(png)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_pixel_has_the_highest_bits() {
        let mut bitmap = Bitmap::default();
        bitmap.add_row(&[3, 0, 1, 2, 1]);
        assert_eq!(bitmap.rows, [0b11_00_01_10, 0b01_00_00_00]);
        // The last chunk is the same in every PNG.
        let png = bitmap.png([0; 3], [0; Bitmap::SHADES]).unwrap();
        assert!(png.ends_with(b"\0\0\0\0IEND\xae\x42\x60\x82"));
    }
}
