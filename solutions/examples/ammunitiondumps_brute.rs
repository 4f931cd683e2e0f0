//! Ammunitiondumps by trying every record of who ignites whom. For up to about 16 warehouses.

pub mod support;

use support::warehouses::Warehouses;

fn main() {
    let warehouses = Warehouses::from_stdin();
    println!(
        "{}",
        records(&warehouses, &mut Vec::new()) % support::MODULUS
    );
}

/// The possible records that begin with these igniters. The start has none.
fn records(warehouses: &Warehouses, igniters: &mut Vec<Option<usize>>) -> u64 {
    let Warehouses { reached, start } = warehouses;
    let next = igniters.len();
    if next == reached.len() {
        return all_explode(igniters).into();
    }
    let choices = match next == *start {
        true => vec![None],
        false => (0..reached.len())
            .filter(|&by| reached[by].contains(&next))
            .map(Some)
            .collect(),
    };
    let mut count = 0;
    for igniter in choices {
        igniters.push(igniter);
        count += records(warehouses, igniters);
        igniters.pop();
    }
    count
}

/// Plays a record out: a warehouse explodes only after its igniter has.
fn all_explode(igniters: &[Option<usize>]) -> bool {
    let mut exploded = vec![false; igniters.len()];
    while let Some(next) = (0..igniters.len())
        .find(|&next| !exploded[next] && igniters[next].is_none_or(|by| exploded[by]))
    {
        exploded[next] = true;
    }
    !exploded.contains(&false)
}
