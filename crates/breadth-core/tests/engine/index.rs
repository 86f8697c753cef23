use breadth_core::index::Index;

#[test]
fn items_with_one_hash_keep_their_positions() {
    const ITEMS: u32 = 300;
    // The lowest hash looks like a vacancy, and the highest overflows from the last bucket.
    for hash in [0, u64::MAX / 2, u64::MAX] {
        for mut index in [Index::default(), Index::with_capacity(ITEMS as usize)] {
            for item in 0..ITEMS {
                assert_eq!(index.find_or_add(hash, |position| position == item), None);
            }
            for item in 0..ITEMS {
                assert_eq!(index.find(hash, |position| position == item), Some(item));
                assert_eq!(index.find_or_add(hash, |position| position == item), Some(item));
            }
            assert_eq!(index.find(hash, |_| false), None);
        }
    }
}
