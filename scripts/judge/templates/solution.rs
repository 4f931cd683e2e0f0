use proconio::input;

fn main() {
    input! {
        n: usize,
    }
    todo!("solve for {n}");
}
