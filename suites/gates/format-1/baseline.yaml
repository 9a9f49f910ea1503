format: 1
waivers:
  - check: shop/totals
    subject: orders
    revision: 2025-11-25
    reason: Credit notes are counted twice.
    expires: 2999-12-31
pinned:
  shop/totals: should
  shop/coupons: must
