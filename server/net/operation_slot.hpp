// Memory for one Asio operation at a time. Asio recycles only a couple of its own, so with many
// connections every read would otherwise go to the heap.
#pragma once

#include <array>
#include <cstddef>

namespace parlor::server {

struct alignas(std::max_align_t) OperationSlot {
  std::array<std::byte, 256> bytes;
};

template <class T>
struct SlotAllocator {
  using value_type = T;

  explicit SlotAllocator(OperationSlot& memory) : slot(&memory) {}
  template <class Other>
  explicit SlotAllocator(const SlotAllocator<Other>& other) : slot(other.slot) {}

  T* allocate(std::size_t /*one*/) {
    static_assert(sizeof(T) <= sizeof(OperationSlot) && alignof(T) <= alignof(OperationSlot));
    return reinterpret_cast<T*>(slot);
  }
  void deallocate(T* /*operation*/, std::size_t /*one*/) {}
  bool operator==(const SlotAllocator&) const = default;

  OperationSlot* slot;
};

}  // namespace parlor::server
