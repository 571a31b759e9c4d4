//! Kayles: knock down one pin or two neighbours, which may split a row in two. Its nimbers are OEIS A002186.

use outplay::{Impartial, Options};

struct Kayles;

impl Impartial for Kayles {
    type State = u32;

    fn options(&self, &pins: &u32, options: &mut Options<u32>) {
        for rest in [1, 2]
            .into_iter()
            .filter_map(|knocked| pins.checked_sub(knocked))
        {
            (0..=rest / 2).for_each(|left| options.push([left, rest - left]));
        }
    }
}

fn main() -> Result<(), outplay::Error> {
    outplay::nimbers(Kayles, 0..96)?
        .chunks(12)
        .for_each(|dozen| println!("{dozen:?}"));
    Ok(())
}

#[test]
fn known_values() {
    let nimbers = outplay::nimbers(Kayles, 0..300).unwrap();
    assert_eq!(
        nimbers[..16],
        [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7]
    );
    assert_eq!(
        (0..288).rfind(|&pins| nimbers[pins] != nimbers[pins + 12]),
        Some(70)
    );
}
