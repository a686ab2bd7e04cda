game-name = Polar Post
motto = One parcel, one penguin
hero = Pip
