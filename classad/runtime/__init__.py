"""What a running expression works with: its `scope`, its `values`, and the `operators` on them."""
