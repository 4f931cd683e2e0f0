//! Ammunitiondumps by the usual method: Gaussian elimination on the whole Laplacian, less the row
//! and column of the start. O(n³) time and O(n²) memory for n warehouses.

pub mod support;

use support::warehouses::Warehouses;
use support::{MODULUS, power};

fn main() {
    let Warehouses { reached, start } = Warehouses::from_stdin();
    let mut laplacian = vec![vec![0; reached.len()]; reached.len()];
    for (from, row) in laplacian.iter_mut().enumerate() {
        row[from] = reached[from].len() as u64;
        for &to in &reached[from] {
            row[to] = MODULUS - 1;
        }
        row.remove(start);
    }
    laplacian.remove(start);
    println!("{}", determinant(laplacian));
}

fn determinant(mut matrix: Vec<Vec<u64>>) -> u64 {
    let mut product = 1;
    for column in 0..matrix.len() {
        let Some(nonzero) = (column..matrix.len()).find(|&row| matrix[row][column] != 0) else {
            return 0;
        };
        if nonzero != column {
            matrix.swap(nonzero, column);
            product = MODULUS - product;
        }
        let (above, below) = matrix.split_at_mut(column + 1);
        let pivot_row = &above[column][column..];
        product = product * pivot_row[0] % MODULUS;
        let inverse = power(pivot_row[0], MODULUS - 2);
        for row in below {
            let factor = (MODULUS - row[column]) * inverse % MODULUS;
            for (entry, value) in row[column..].iter_mut().zip(pivot_row) {
                *entry = (*entry + factor * value) % MODULUS;
            }
        }
    }
    product
}
