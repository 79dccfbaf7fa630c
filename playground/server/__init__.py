"""What all visitors share: the memory queue, the caches and the set-up of the process."""
