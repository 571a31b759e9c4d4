//! Kayles: knock down one pin or two neighbours, which may split a row in two. Its nimbers are OEIS A002186.

use outplay::{Impartial, Options};

/// From 71 pins on, the nimbers repeat with this period.
const PERIOD: usize = 12;

struct Kayles;

impl Impartial for Kayles {
    /// The number of pins in an unbroken row.
    type State = u32;

    fn options(&self, &pins: &u32, options: &mut Options<u32>) {
        for knocked in 1..=pins.min(2) {
            let standing = pins - knocked;
            // The other half of the splits are mirror images of these.
            for left in 0..=standing / 2 {
                options.push([left, standing - left]);
            }
        }
    }
}

fn main() -> Result<(), outplay::Error> {
    let nimbers = outplay::nimbers(Kayles, 0..96)?;
    for row in nimbers.chunks(PERIOD) {
        println!("{row:?}");
    }
    Ok(())
}

#[test]
fn known_values() {
    let nimbers = outplay::nimbers(Kayles, 0..300).unwrap();
    assert_eq!(
        nimbers[..16],
        [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7]
    );

    let is_exception = |&pins: &usize| nimbers[pins] != nimbers[pins + PERIOD];
    let last_exception = (0..nimbers.len() - PERIOD).rfind(is_exception);
    assert_eq!(last_exception, Some(70));
}
