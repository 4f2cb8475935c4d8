#include "support/test.h"
#include "support/write.h"

TEST(tree_whose_node_has_two_parents_is_refused) {
    const test_splats nodes = test_random_splats((mote_info){.count = 7, .has_tree = true});
    CHECK_OK(test_loads(test_write(&nodes, (mote_write_desc){.format = "spz"}, NULL)));
    nodes.extras[2].child_start = nodes.extras[1].child_start + 1;
    CHECK_FAILS(test_loads(test_write(&nodes, (mote_write_desc){.format = "spz"}, NULL)),
                MOTE_CORRUPT, "node 4 has two parents");
}
