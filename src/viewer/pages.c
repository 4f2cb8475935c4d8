#include "viewer/pages.h"

#include "render/object.h"

static size_t word_count(const mote_store *store) {
    return (store->count + 31) / 32;
}

/* To the page, or to where it would go. */
static mote_gpu_page **link_to(mote_gpu_page **link, uint32_t chunk) {
    while (*link && (*link)->chunk < chunk) {
        link = &(*link)->next;
    }
    return link;
}

static void drop(mote_gpu_page **link) {
    mote_gpu_page *page = *link;
    mote_device *device = page->store->device;
    *link = page->next;
    mote_object_release(page->drawn);
    mote_store_release(page->store);
    mote_free(device->context, page);
    mote_device_release(device);
}

bool mote_pages_add(mote_gpu_page **pages, mote_device *device, const mote_page_label *label,
                    mote_cloud *cloud, mote_error *error) {
    mote_device_borrow_gl(device);
    mote_store *store = mote_store_of_cloud(device, cloud, error);
    const size_t bits_size = store ? word_count(store) * sizeof(uint32_t) : 0;
    mote_gpu_page *page =
        store ? mote_alloc_zeroed(device->context, sizeof *page + bits_size, 1, error) : NULL;
    if (page) mote_store_fill(store, SIZE_MAX);
    mote_device_give_gl_back(device);
    if (!page) {
        mote_store_release(store);
        return false;
    }
    mote_cloud_release(store->cloud);
    store->cloud = NULL;
    mote_device_retain(device);
    mote_gpu_page **link = link_to(pages, label->chunk), *old = *link;
    if (old && old->chunk == label->chunk) {
        if (old->store->count == store->count) memcpy(page->chosen, old->chosen, bits_size);
        drop(link);
    }
    page->next = *link;
    page->chunk = label->chunk;
    page->first = label->first;
    page->store = store;
    page->is_stale = true;
    *link = page;
    return true;
}

void mote_pages_change(mote_gpu_page **pages, uint32_t chunk, mote_span chosen) {
    mote_gpu_page **link = link_to(pages, chunk), *page = *link;
    if (!page || page->chunk != chunk) return;
    if (chosen.size != word_count(page->store) * sizeof(uint32_t)) {
        drop(link);
        return;
    }
    memcpy(page->chosen, chosen.bytes, chosen.size);
    page->is_stale = true;
}

void mote_pages_clear(mote_gpu_page **pages) {
    while (*pages) {
        drop(pages);
    }
}

bool mote_page_refresh(mote_gpu_page *page, mote_error *error) {
    if (!page->is_stale) return true;
    mote_object_release(page->drawn);
    page->drawn = NULL;
    const uint32_t words = (uint32_t)word_count(page->store);
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++) {
        count += (uint32_t)__builtin_popcount(page->chosen[word]);
    }
    page->is_stale = count > 0;
    if (count == 0) return true;
    uint32_t *indices = mote_alloc(page->store->device->context, count, sizeof *indices, error);
    if (!indices) return false;
    for (uint32_t word = 0, *next = indices; word < words; word++) {
        for (uint32_t bits = page->chosen[word]; bits; bits &= bits - 1) {
            *next++ = 32 * word + (uint32_t)__builtin_ctz(bits);
        }
    }
    page->drawn = mote_object_of_store(page->store, indices, count, error);
    page->is_stale = !page->drawn;
    return page->drawn;
}
