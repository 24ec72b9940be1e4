use crate::random::Joined;
use fastrand::Rng;
use helpers::sliding_window::{SlidingWindow, window_prods};

#[test]
fn the_product_is_the_queue_itself() {
    let mut rng = Rng::with_seed(35);
    let (mut window, mut queue) = (SlidingWindow::<Joined>::new(), Vec::new());
    for item in 0..2000 {
        if rng.bool() {
            window.push(vec![item]);
            queue.push(item);
        } else {
            assert_eq!(window.pop(), queue.drain(..queue.len().min(1)).next().map(|x| vec![x]));
        }
        assert_eq!((&window.all_prod(), window.len()), (&queue, queue.len()));
    }
    let items = [1, 2, 3, 4, 5];
    for width in 1..8 {
        let products = window_prods::<Joined>(&items.map(|x| vec![x]), width);
        assert_eq!(products, Vec::from_iter(items.windows(width)));
    }
}
