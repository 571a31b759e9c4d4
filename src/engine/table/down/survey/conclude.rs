//! Gives each position of a block the best of its moves, from the answers to its letters.

use super::inquire::Stub;
use super::reply::Clerk;
use crate::engine::table::down::draft::Draft;
use crate::engine::table::down::evaluate::Pass;
use crate::engine::table::down::partial::PartialBlock;
use crate::engine::table::file::Code;
use crate::engine::table::party::Mail;
use crate::engine::table::rules::{KeyOf, Packed};
use crate::error::Result;

#[inline(always)]
pub fn conclude<'a, G: Packed>(
    block: &mut PartialBlock<'a>,
    stubs: &[Stub],
    answers: &Mail,
    draft: &mut Draft<KeyOf<G>>,
    clerk: &mut Clerk<KeyOf<G>>,
    pass: &Pass<'_, 'a, G>,
) -> Result<()> {
    if stubs.is_empty() {
        return Ok(());
    }
    let Clerk {
        packer,
        tickets,
        codes,
        ..
    } = clerk;
    draft.begin(pass, block)?;
    for stub in stubs {
        tickets.take(&mut &stub.tickets.read()?[..], packer)?;
        packer.take(&mut &answers[stub.host][stub.number].read()?[..], codes)?;

        let mut keys_seen = 0;
        for (place, ticket) in tickets.list.iter().enumerate() {
            keys_seen += usize::from(!ticket.repeats());
            let code = Code(codes[keys_seen - 1]);
            if pass.game.is_scored() {
                draft.take_scored(
                    pass.game,
                    ticket.position(),
                    tickets.gains[place],
                    ticket.again(),
                    code,
                )?;
            } else {
                draft.take(ticket.position(), ticket.again(), code);
            }
        }
    }
    draft.keep(pass, block, true)
}
