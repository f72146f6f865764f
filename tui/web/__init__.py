"""The players' web page. Only a host loads it, and only once somebody has a link."""
