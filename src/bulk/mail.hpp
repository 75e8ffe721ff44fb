#pragma once

#include <mutex>

#include "bulk/crew.hpp"

namespace zermelo::bulk {

/// Words on their way from any thread to one of this process's boxes, or to another process. They are kept in chunks
/// that are used again and again, since fresh memory costs more than filling it.
class Mail {
 public:
  /// One thread's words for one box. A message never spans two chunks.
  class Tray {
   public:
    Word* room_for(std::size_t words, Mail& mail) {
      if (static_cast<std::size_t>(end_ - at_) < words) mail.refill(*this, words);
      return std::exchange(at_, at_ + words);
    }

   private:
    friend class Mail;

    Word* at_ = nullptr;
    Word* end_ = nullptr;
    std::vector<std::span<Word>> chunks_;  // the last one's length is not settled
  };

  Mail(Crew& crew, std::size_t boxes);

  /// A thread's trays: one for each box, and then one for each process.
  Tray* trays(std::size_t worker) { return &trays_[worker * stride_]; }
  std::size_t boxes() const { return boxes_; }

  /// Sends what is in the trays for other processes. `sort` must put what arrives into boxes.
  void send(const std::function<void(std::span<const Word>, std::size_t worker)>& sort);

  std::uint64_t words_in(std::size_t box) const;
  std::uint64_t words() const;
  void read(std::size_t box, const std::function<void(std::span<const Word>)>& visit) const;
  void clear(std::size_t box);
  /// In chunks that are in use or kept for later.
  std::uint64_t bytes_held() const { return bytes_held_; }

 private:
  void refill(Tray& tray, std::size_t words);
  void clear(Tray& tray);
  static void read(const Tray& tray, const std::function<void(std::span<const Word>)>& visit);

  Crew& crew_;
  std::size_t boxes_;
  std::size_t stride_;
  std::vector<Tray> trays_;
  std::mutex mutex_;
  std::vector<Buffer<Word>> slabs_;
  std::vector<Word*> free_;
  std::atomic<std::uint64_t> bytes_held_ = 0;
  std::vector<Buffer<Word>> out_;
  std::vector<Buffer<Word>> in_;
};

}  // namespace zermelo::bulk
