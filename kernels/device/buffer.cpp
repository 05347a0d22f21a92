// Ownership of device memory.
#include "kernels/device/buffer.h"

#include <cassert>

namespace evo {

RawBuffer::RawBuffer(std::span<const std::byte> contents)
    : bytes_(contents.size()), contents_(contents.begin(), contents.end()) {}

RawBuffer::~RawBuffer() {
  if (memory_ != nullptr) device_->release(memory_);
}

void RawBuffer::allocate(Device& device) {
  assert(device_ == nullptr);
  device_ = &device;
  if (bytes_ == 0) return;
  memory_ = device.allocate(bytes_);
  write_bytes(0, contents_);
  contents_ = std::vector<std::byte>();
}

void RawBuffer::zero() {
  if (bytes_ > 0) device_->zero(memory_, bytes_);
}

void RawBuffer::write_bytes(std::size_t offset, std::span<const std::byte> host) {
  assert(offset + host.size() <= bytes_);
  if (!host.empty()) device_->upload(static_cast<std::byte*>(memory_) + offset, host.data(), host.size());
}

void RawBuffer::read_bytes(std::size_t offset, std::span<std::byte> host) const {
  assert(offset + host.size() <= bytes_);
  if (!host.empty()) device_->download(host.data(), static_cast<std::byte*>(memory_) + offset, host.size());
}

}  // namespace evo
